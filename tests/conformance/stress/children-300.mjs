// 300 children, 50 at a time, each report their own status and output and leave no zombies or descriptors behind.
import fs from 'node:fs';
import { spawn } from 'node:child_process';
const fds = () => fs.readdirSync('/proc/self/fd').length;
const pids = [];
const run = (i) =>
  new Promise((done) => {
    const killed = i % 10 === 9;
    const child = spawn('sh', ['-c', killed ? 'read x' : `read x; printf %s "$x"; printf e >&2; exit ${i % 100}`]);
    let out = '',
      err = '';
    pids.push(child.pid);
    child.stdout.on('data', (b) => {
      out += b;
    });
    child.stderr.on('data', (b) => {
      err += b;
    });
    if (killed) child.kill('SIGKILL');
    else child.stdin.end(`${i}\n`);
    child.on('close', (code, signal) =>
      done(killed ? code === null && signal === 'SIGKILL' : code === i % 100 && out === `${i}` && err === 'e'),
    );
  });
await run(0);
const before = fds();
let correct = 0;
for (let base = 0; base < 300; base += 50) {
  const batch = Array.from({ length: 50 }, (_, i) => run(base + i));
  for (const until = Date.now() + 30; Date.now() < until; ); // lets many exits share one SIGCHLD
  correct += (await Promise.all(batch)).filter(Boolean).length;
}
for (let i = 0; i < 3000 && fds() > before; i++) await new Promise((r) => setTimeout(r, 10));
const leaked = fds() > before + 4;
const zombies = pids.filter((pid) => {
  try {
    return fs.readFileSync(`/proc/${pid}/stat`, 'utf8').includes(`) Z ${process.pid} `);
  } catch {
    return false;
  }
});
console.log(`correct ${correct}, zombies ${zombies.length}, descriptors leaked ${leaked}`);
