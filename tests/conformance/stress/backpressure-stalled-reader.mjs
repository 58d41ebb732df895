// A stalled reader stops a writer through a piping proxy with bounded memory; all 256 MiB arrive once it resumes.
import net from 'node:net';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
const MiB = 1 << 20,
  TOTAL = 256 * MiB,
  host = '127.0.0.1';
const listen = async (fn) => {
  const s = net.createServer(fn).listen(0, host);
  await once(s, 'listening');
  return s;
};
const chunk = Buffer.alloc(65536, 'data');
let sent = 0,
  received = 0;
const source = await listen(async (s) => {
  while (sent < TOTAL) {
    sent += chunk.length;
    if (!s.write(chunk)) await once(s, 'drain');
  }
  s.end();
});
const proxy = await listen((s) => net.connect(source.address().port, host).pipe(s));
const rss = process.memoryUsage().rss;
const reader = net.connect(proxy.address().port, host);
await once(reader, 'readable');
for (let last = -1, i = 0; last !== sent && i < 20; i++) {
  last = sent;
  await sleep(200);
}
console.log('writer stalled', sent < TOTAL / 2);
console.log('reader buffer bounded', reader.readableLength <= MiB);
console.log('memory bounded', process.memoryUsage().rss - rss < 100 * MiB);
for await (const b of reader) received += b.length;
console.log('received', received);
source.close();
proxy.close();
