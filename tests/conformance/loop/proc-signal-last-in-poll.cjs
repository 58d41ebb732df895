// Within one poll, signals are dispatched after other I/O, even if the signal arrived first.
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'loop-case-'));
const marker = path.join(dir, 'sent');
process.on('SIGUSR2', () => console.log('signal'));
const child = spawn('sh', ['-c', 'read go; kill -USR2 $PPID; echo text; : > "$0"; read stop', marker]);
child.stdout.on('data', () => console.log('data'));
child.on('close', () => fs.rmSync(dir, { recursive: true }));
setImmediate(() => {
  child.stdin.write('go\n');
  const giveUp = Date.now() + 60000;
  while (!fs.existsSync(marker) && Date.now() < giveUp);
  block(100);
  setImmediate(() => {
    console.log('immediate');
    child.stdin.end();
  });
});
