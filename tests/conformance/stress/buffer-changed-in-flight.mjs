// Buffers detached, shrunk or dropped while I/O is pending: each call completes once and other memory is unharmed.
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { once } from 'node:events';
const chunksOf = async (stream) => {
  const parts = [];
  for await (const b of stream) parts.push(b);
  return parts;
};
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'stress-'));
const SIZE = 1 << 20,
  ROUNDS = 24;
fs.writeFileSync(path.join(dir, 'in'), Buffer.alloc(SIZE, 0x11));
const input = fs.openSync(path.join(dir, 'in'), 'r'),
  output = fs.openSync(path.join(dir, 'out'), 'w');
const kept = [],
  canaries = [];
const changes = {
  transfer: [() => new ArrayBuffer(SIZE), (ab) => kept.push(structuredClone(ab, { transfer: [ab] }))],
  shrink: [() => new ArrayBuffer(SIZE, { maxByteLength: SIZE }), (ab) => ab.resize(0)],
  grow: [() => new ArrayBuffer(SIZE, { maxByteLength: 2 * SIZE }), (ab) => ab.resize(2 * SIZE)],
};
// Whether a call succeeds, and with which bytes, is unspecified; so is a refusal to detach.
for (const [name, [create, change]] of Object.entries(changes))
  for (const op of ['read', 'write']) {
    let calls = 0;
    await Promise.all(
      Array.from(
        { length: ROUNDS },
        () =>
          new Promise((done) => {
            const ab = create();
            fs[op](op === 'read' ? input : output, new Uint8Array(ab), 0, SIZE, 0, () => done(calls++));
            try {
              change(ab);
            } catch {}
            canaries.push(Buffer.alloc(SIZE, 0x77));
          }),
      ),
    );
    const clean = Buffer.alloc(SIZE, 0x77);
    console.log(
      `${op}, ${name}: ${calls} callbacks, canaries intact ${canaries.splice(0).every((c) => c.equals(clean))}`,
    );
  }

// Queued socket writes whose buffers the script no longer holds must outlive garbage collection.
const server = net.createServer({ pauseOnConnect: true }).listen(0, '127.0.0.1');
await once(server, 'listening');
const client = net.connect(server.address().port, '127.0.0.1');
const [[peer]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
for (let i = 0; i < 4; i++) client.write(Buffer.alloc(8 * SIZE, i + 1));
client.end();
for (let i = 0; i < 40; i++) {
  Buffer.alloc(8 * SIZE, 0xff);
  await new Promise(setImmediate);
}
const got = Buffer.concat(await chunksOf(peer));
console.log(
  `socket: ${got.length} bytes, intact`,
  [0, 1, 2, 3].every((i) => got.subarray(i * 8 * SIZE, (i + 1) * 8 * SIZE).equals(Buffer.alloc(8 * SIZE, i + 1))),
);
server.close();
fs.rmSync(dir, { recursive: true });
