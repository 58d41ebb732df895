// stdout to a file is written at once; to a full pipe it is queued, and process.exit drops the rest.
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const SIZE = 4 * 1024 * 1024;
if (process.argv[2] === 'child') {
  process.stdout.write(Buffer.alloc(SIZE, 'x'));
  process.exit(process.stdout.writableLength > 0 ? 21 : 20);
}
const describe = (code) => ({ 20: 'nothing queued', 21: 'bytes queued' })[code];
const run = (stdout) => spawn(process.execPath, [__filename, 'child'], { stdio: ['ignore', stdout, 'ignore'] });
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'loop-case-'));
const fd = fs.openSync(path.join(dir, 'out'), 'w');
run(fd).on('close', (code) => {
  console.log(`file: ${describe(code)}, complete: ${fs.fstatSync(fd).size === SIZE}`);
  fs.closeSync(fd);
  fs.rmSync(dir, { recursive: true });
  const piped = run('pipe');
  let received = 0;
  piped.on('exit', () =>
    piped.stdout.on('data', (chunk) => {
      received += chunk.length;
    }),
  );
  piped.on('close', (code) => console.log(`pipe: ${describe(code)}, complete: ${received === SIZE}`));
});
