// 2,000 connections open at once each echo their own bytes, starting from a soft limit of 1,024 that Node raises.
import fs from 'node:fs';
import net from 'node:net';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
const chunksOf = async (stream) => {
  const parts = [];
  for await (const b of stream) parts.push(b);
  return parts;
};
if (!process.argv[2]) {
  const r = spawnSync('sh', ['-c', 'ulimit -S -n 1024; exec "$0" "$1" child', process.execPath, import.meta.filename], {
    timeout: 90000,
  });
  console.log(`${r.stdout}status ${r.status}`);
} else {
  const fds = () => fs.readdirSync('/proc/self/fd').length;
  let open = 0;
  const server = net
    .createServer((s) => {
      open++;
      s.pipe(s);
    })
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  const before = fds(),
    clients = [];
  while (clients.length < 2000) {
    for (let i = 0; i < 100; i++) clients.push(net.connect(server.address().port, '127.0.0.1'));
    while (open < clients.length) await once(server, 'connection');
  }
  const count = await new Promise((r) => server.getConnections((_, n) => r(n)));
  const results = await Promise.all(
    clients.map(async (c, i) => {
      const text = `${i};`.repeat(200);
      c.end(text);
      return String(Buffer.concat(await chunksOf(c))) === text;
    }),
  );
  await new Promise((r) => server.close(r));
  const leaked = fds() > before + 4;
  console.log(`open at once ${count}, echoed ${results.filter(Boolean).length}, descriptors leaked ${leaked}`);
}
