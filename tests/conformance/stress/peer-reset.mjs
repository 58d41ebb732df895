// A peer that resets mid-write or mid-read gives one error and one close, and every write callback still runs.
import net from 'node:net';
import { once } from 'node:events';
const server = net.createServer({ pauseOnConnect: true }).listen(0, '127.0.0.1');
await once(server, 'listening');
const chunk = Buffer.alloc(1 << 20);
async function trial(writes) {
  const c = net.connect(server.address().port, '127.0.0.1');
  const [[peer]] = await Promise.all([once(server, 'connection'), once(c, 'connect')]);
  const errors = [],
    calls = [];
  let failed = 0;
  c.on('error', (e) =>
    errors.push(writes && ['EPIPE', 'ECONNRESET'].includes(e.code) ? 'EPIPE or ECONNRESET' : e.code),
  ).resume();
  for (let i = 0; i < writes; i++) calls.push(new Promise((r) => c.write(chunk, (e) => r((failed += !!e)))));
  setTimeout(() => peer.resetAndDestroy(), 2);
  const hadError = await new Promise((r) => c.on('close', r));
  return `errors [${errors}], hadError ${hadError}, callbacks ${(await Promise.all(calls)).length}, some failed ${failed > 0}`;
}
for (const [name, writes] of [
  ['reading', 0],
  ['writing', 64],
]) {
  const seen = new Set();
  for (let i = 0; i < 30; i++) seen.add(await trial(writes));
  console.log(`${name}: ${[...seen].join(' | ')}`);
}
server.close();
