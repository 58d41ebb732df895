// One socket's callback destroys others that are already ready, and their descriptors are reused at once: no stale events.
import fs from 'node:fs';
import net from 'node:net';
import { once } from 'node:events';
const chunksOf = async (stream) => {
  const parts = [];
  for await (const b of stream) parts.push(b);
  return parts;
};
const N = 40,
  ROUNDS = 10,
  host = '127.0.0.1';
const listen = async (fn) => {
  const s = net.createServer(fn).listen(0, host);
  await once(s, 'listening');
  return s;
};
const server = await listen();
const greeter = await listen((s) => s.end('fresh'));
let delivered = 0,
  closes = 0,
  fresh = 0,
  filesOk = 0;

for (let round = 0; round < ROUNDS; round++) {
  const clients = [],
    peers = [],
    work = [],
    files = [];
  for (let i = 0; i < N; i++) {
    const c = net
      .connect(server.address().port, host)
      .on('error', () => {})
      .resume();
    const [[p]] = await Promise.all([once(server, 'connection'), once(c, 'connect')]);
    clients.push(c);
    peers.push(p);
  }
  for (const p of peers)
    p.on('close', () => closes++).on('data', () => {
      delivered++;
      for (const other of peers) other.destroy();
      for (let i = 0; i < N / 2; i++) {
        files.push(fs.openSync(import.meta.filename));
        work.push(
          chunksOf(net.connect(greeter.address().port, host)).then((b) => {
            fresh += String(Buffer.concat(b)) === 'fresh';
          }),
        );
      }
    });
  await new Promise(setImmediate);
  for (const c of clients) c.write('x');
  for (const until = Date.now() + 15; Date.now() < until; ); // every peer is readable before the next poll
  await Promise.all([...peers, ...clients].map((s) => new Promise((r) => s.on('close', r))));
  await Promise.all(work);
  for (const fd of files) {
    // a stale read would have moved the offset, a second close would give EBADF
    const b = Buffer.alloc(6);
    fs.readSync(fd, b);
    filesOk += String(b) === '// One';
    fs.closeSync(fd);
  }
}
console.log(`delivered ${delivered}, closes ${closes}, new sockets ${fresh}, new files ${filesOk}`);
server.close();
greeter.close();
