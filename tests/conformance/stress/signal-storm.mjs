// Thousands of signals interrupt polling, file work and a blocking child wait without EINTR errors or early timers.
import fs from 'node:fs';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
let storm = 0;
process.on('SIGUSR2', () => storm++);
const loop =
  'for a in 1 2 3 4 5 6 7 8 9 10; do i=0; while [ $i -lt 300 ]; do kill -USR2 $0 || exit 1; i=$((i+1)); done; sleep 0.05; done';
const sender = spawn('sh', ['-c', loop, String(process.pid)], { stdio: 'ignore' });
const exit = once(sender, 'exit');
await once(process, 'SIGUSR2');

const r = spawnSync('sh', ['-c', 'sleep 0.15; printf done']);
console.log(`blocking wait: ${r.stdout} ${r.status}`);
const start = performance.now();
const timer = sleep(200).then(() => performance.now() - start);
const source = fs.readFileSync(import.meta.filename);
let same = 0;
for (let i = 0; i < 200; i++) same += (await fs.promises.readFile(import.meta.filename)).equals(source);
console.log(`file reads ${same}, timer not early ${(await timer) >= 190}`);
console.log(`sender status ${(await exit)[0]}, handler ran ${storm > 0 && storm <= 3000}`); // signals may be merged

// Sent one at a time, none is lost, even as the listener is removed and added again.
const alive = setTimeout(() => {}, 90000);
let answered = 0;
for (let i = 0; i < 500; i++) {
  await new Promise((done) => {
    process.once('SIGHUP', done);
    process.kill(process.pid, 'SIGHUP');
  });
  answered++;
}
clearTimeout(alive);
console.log(`one at a time ${answered}`);
