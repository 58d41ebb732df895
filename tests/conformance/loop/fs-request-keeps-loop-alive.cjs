// A request in flight keeps the loop alive and an open file descriptor does not.
const fs = require('node:fs');
let round = 0;
process.on('beforeExit', () => {
  console.log(`beforeExit ${++round}`);
  if (round === 1) fs.promises.stat(__filename).then((stats) => console.log(`is a file: ${stats.isFile()}`));
});
fs.open(__filename, 'r', (error, fd) => {
  console.log('opened');
  fs.read(fd, Buffer.alloc(2), 0, 2, 0, (error, count) => console.log(`read ${count} bytes, left open`));
});
console.log('script end');
