// Wrong types and huge, negative or NaN numbers given to fs raise coded errors and leave the file untouched.
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'stress-'));
const file = path.join(dir, 'f');
fs.writeFileSync(file, '0123456789');
const fd = fs.openSync(file, 'r+'),
  buf = Buffer.alloc(8);
const row = (name, values, fn) =>
  console.log(
    `${name}:`,
    values
      .map((v) => {
        try {
          fn(v);
          return 'ok';
        } catch (e) {
          return e.code ?? e.name;
        }
      })
      .join(' '),
  );
const stray = () => console.log('callback ran');

row(
  'path',
  [undefined, null, {}, true, Symbol(), 'a\0b', Buffer.from('a\0b'), '', 'x'.repeat(70000), `${file}/x`],
  (v) => fs.statSync(v),
);
row('fd', [-1, 1.5, NaN, 2 ** 31, 2 ** 32 + fd, '3', null, 2 ** 31 - 1], (v) => fs.fstatSync(v));
row('read buffer', [null, 'text', [], {}], (v) => fs.readSync(fd, v, 0, 1, 0));
row('read offset', [-1, 9, 1.5, NaN, Infinity, 2 ** 32, 2 ** 53, '1'], (v) => fs.readSync(fd, buf, v, 1, 0));
row('read length', [-1, 9, 2 ** 31 - 1], (v) => fs.readSync(fd, buf, 0, v, 0));
row('read position', [-2, 1.5, NaN, 2 ** 53, 2n ** 63n, '0', 2 ** 40], (v) => fs.readSync(fd, buf, 0, 1, v));
row('async read offset', [-1, 9, NaN, 2 ** 32], (v) => fs.read(fd, buf, v, 1, 0, stray));
row('write offset', [-1, 9, 1.5, NaN, 2 ** 32], (v) => fs.writeSync(fd, buf, v, 1, 0));
row('write length', [-1, 9, 2 ** 32 + 1], (v) => fs.writeSync(fd, buf, 0, v, 0));
row('write data', [undefined, null, 5, {}, [1]], (v) => fs.writeSync(fd, v));
row('writev', [null, 'text', ['text'], [buf, null]], (v) => fs.writevSync(fd, v));
row('truncate', [NaN, 1.5, 2 ** 53, '1'], (v) => fs.ftruncateSync(fd, v));
row('flags', ['nope', {}, 2 ** 32], (v) => fs.openSync(file, v));
row('mode', [-1, 2 ** 32, 'rw', {}], (v) => fs.chmodSync(file, v));
row('time', [NaN, Infinity, 'soon', {}], (v) => fs.utimesSync(file, v, v));
row('encoding', ['nope', 5], (v) => fs.readFileSync(file, v));
row('callback', [undefined, 'f', {}], (v) => fs.stat(file, {}, v));
row('stream start', [-1, NaN, '1', 6], (v) => fs.createReadStream(file, { start: v, end: 5 }));
fs.closeSync(fd);
row('after close', [fs.closeSync, fs.fstatSync, fs.fsyncSync], (f) => f(fd));
console.log(fs.readFileSync(file, 'utf8'));
fs.rmSync(dir, { recursive: true });
