// With no descriptors left, open gives EMFILE and a listener neither spins nor dies; both work again once some are freed.
import fs from 'node:fs';
import net from 'node:net';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
const self = import.meta.filename,
  host = '127.0.0.1';
const lines = (s) => {
  const it = createInterface({ input: s })[Symbol.asyncIterator]();
  return async () => (await it.next()).value;
};

if (process.argv[2]) {
  const next = lines(process.stdin);
  const server = net
    .createServer((s) => s.on('error', () => {}).end('served'))
    .on('error', () => {})
    .listen(0, host);
  await once(server, 'listening');
  await fs.promises.readFile(self);
  console.log(server.address().port);
  const held = [],
    codes = [];
  try {
    while (held.length < 1000) held.push(fs.openSync(self));
  } catch (e) {
    codes.push(e.code);
  }
  await fs.promises.readFile(self).catch((e) => codes.push(e.code));
  await fs.promises.readdir(import.meta.dirname).catch((e) => codes.push(e.code));
  codes.push((await once(net.connect(server.address().port, host), 'error'))[0].code);
  console.log(`open, readFile, readdir, connect: ${codes.join(' ')}`);
  await next();
  const start = process.cpuUsage();
  await sleep(500);
  const { user, system } = process.cpuUsage(start);
  held.forEach((fd) => fs.closeSync(fd));
  console.log(
    `idle while exhausted ${user + system < 150000}, reads again ${(await fs.promises.readFile(self)).length > 0}`,
  );
  await next();
  server.close();
} else {
  const child = spawn('sh', ['-c', 'ulimit -n 64; exec "$0" "$1" child', process.execPath, self], { timeout: 90000 });
  const next = lines(child.stdout),
    exit = once(child, 'close');
  const port = Number(await next());
  const visit = () =>
    new Promise((r) => {
      let text = '';
      net
        .connect(port, host)
        .on('data', (b) => {
          text += b;
        })
        .on('error', () => {})
        .on('close', () => r(text));
    });
  console.log(await next());
  const early = Array.from({ length: 20 }, visit); // shed or served late, but not left hanging
  child.stdin.write('go\n');
  console.log(await next());
  console.log(`early clients finished ${(await Promise.all(early)).length}`);
  console.log(`later client ${await visit()}`);
  child.stdin.end();
  console.log(`status ${(await exit)[0]}`);
}
