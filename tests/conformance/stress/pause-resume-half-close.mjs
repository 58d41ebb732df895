// Data and end-of-stream that arrive while paused are delivered on resume with no new readiness; half-closed sockets still write.
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'stress-'));
const payload = Buffer.alloc(3000001, 'abcdefghijk');
const collect = (s, each) =>
  new Promise((r) => {
    const parts = [];
    s.on('data', (b) => {
      parts.push(b);
      each?.(parts.length);
    })
      .on('end', () => r(Buffer.concat(parts)))
      .resume();
  });
for (const [kind, where] of [
  ['tcp', { port: 0, host: '127.0.0.1' }],
  ['unix', { path: path.join(dir, 's') }],
]) {
  const server = net.createServer({ allowHalfOpen: true, pauseOnConnect: true }).listen(where);
  await once(server, 'listening');
  const pair = async () => {
    const c = net.connect({ ...where, ...(where.host && { port: server.address().port }), allowHalfOpen: true });
    return [c, (await once(server, 'connection'))[0]];
  };
  for (const size of [0, 1, 65536, 65537]) {
    const [c, p] = await pair();
    c.end(payload.subarray(0, size));
    await sleep(30);
    const got = await collect(p);
    await sleep(5);
    p.end(payload);
    console.log(
      `${kind}: ${got.length} bytes before resume, reply after half-close ${(await collect(c)).equals(payload)}`,
    );
  }
  const [c, p] = await pair();
  let paused = false,
    whilePaused = 0;
  c.resume().end(payload);
  const got = await collect(p, (n) => {
    whilePaused += paused;
    paused = true;
    p.pause();
    (n % 4 || n > 400 ? setImmediate : setTimeout)(() => {
      paused = false;
      p.resume();
    });
  });
  console.log(`${kind}: paused on every chunk, intact ${got.equals(payload)}, chunks while paused ${whilePaused}`);
  p.end();
  await new Promise((r) => server.close(r));
}
fs.rmSync(dir, { recursive: true });
