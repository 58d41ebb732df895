const fs = require('node:fs');
const { promisify } = require('node:util');
const { attempt, print } = require('./fixtures/scratch.cjs');

(async () => {
  const fd = fs.openSync('file', 'w+');
  print(
    fs.writeSync(fd, 'héllo'),
    fs.writeSync(fd, '2121', null, 'hex'),
    fs.writeSync(fd, Buffer.from('xyz'), { offset: 1 }),
  );
  print(fs.writevSync(fd, [Buffer.from('A'), new Uint16Array([0x4342]), Buffer.alloc(0)], 12), fs.readFileSync('file'));
  const buffer = Buffer.alloc(4);
  print(fs.readSync(fd, buffer, 1, 3, 1n), buffer, fs.readSync(fd, buffer, { position: 13 }), buffer);
  print(await promisify(fs.read)(fd, Buffer.alloc(3), 0, 3, 0), await promisify(fs.write)(fd, '?', 0));
  const parts = [Buffer.alloc(2), new Uint8Array(new ArrayBuffer(3, { maxByteLength: 8 }))];
  print(await promisify(fs.readv)(fd, parts, 3));
  print(fs.readFileSync(fd, 'hex'));
  fs.ftruncateSync(fd, 3);
  fs.closeSync(fd);

  fs.appendFileSync('file', 'IQ==', { encoding: 'base64', flush: true });
  print(await fs.promises.readFile('file', 'latin1'));
  await fs.promises.writeFile('file', ['one ', Buffer.from('two')]);
  print(fs.readFileSync('file', { encoding: 'utf8', buffer: Buffer.alloc(16) }));
  print(await fs.promises.readFile('file', { buffer: (size) => Buffer.alloc(size + 1) }));
  await attempt('small buffer', () => fs.readFileSync('file', { buffer: Buffer.alloc(2) }));
  await attempt('no buffer', () => fs.readFileSync('file', { buffer: () => 'text' }));
  await attempt('aborted', () => fs.promises.writeFile('file', 'lost', { signal: AbortSignal.abort() }));
  print(fs.readFileSync('file', 'utf8'), fs.readFileSync('/proc/self/status', 'utf8').startsWith('Name:'));

  fs.utimesSync('file', 1.5, new Date(-2000));
  const stats = fs.statSync('file');
  print(
    stats.atime,
    stats.mtimeMs,
    fs.statSync('file', { bigint: true }).atimeNs,
    stats instanceof fs.Stats,
    stats.isFile(),
  );
  print(fs.statSync('missing', { throwIfNoEntry: false }), fs.existsSync('file'), fs.existsSync({}));
  print(
    fs.mkdirSync('a/b/c', { recursive: true }),
    fs.mkdirSync('a/b/c', { recursive: true }),
    fs.mkdirSync('a/x/../y/', { recursive: true }),
  );
})();
