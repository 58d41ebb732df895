// Loads a file at most once. Or does it? Try `tinynode --explore examples/race.js`.
const { readFile } = require('node:fs/promises');

let cached;
let loads = 0;

async function load() {
  if (cached === undefined) {
    loads++;
    cached = await readFile(__filename, 'utf8');
  }
  return cached;
}

load();
setTimeout(load, 100);
process.on('exit', () => console.log(`loads: ${loads}`));
