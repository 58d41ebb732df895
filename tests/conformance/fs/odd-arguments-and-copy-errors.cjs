const fs = require('node:fs');
const os = require('node:os');

const folder = fs.mkdtempSync(`${os.tmpdir()}/odd-`);
process.chdir(folder);
fs.mkdirSync('tree');
fs.mkdirSync('other');
fs.writeFileSync('file', 'text');

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

attempt(() => fs.cpSync('tree', 'copy'));
for (const [from, to] of [
  ['file', 'file'],
  ['tree', 'file'],
  ['file', 'tree'],
  ['tree', 'tree/inside'],
  ['tree', 'other'],
]) {
  attempt(() => fs.cpSync(from, to, { recursive: true, force: false, errorOnExist: true }));
}
attempt(() => fs.watch(1));
attempt(() => fs.writeSync(fs.openSync('file', 'w'), Buffer.from('whole'), null, 2, 9));
attempt(() => fs.readFileSync('file', 'utf8'));

fs.promises.mkdir('tree/made', { mode: null }).then(async () => {
  console.log(await fs.promises.readdir('tree', { recursive: 1 }));
  fs.rmSync(folder, { recursive: true });
});
