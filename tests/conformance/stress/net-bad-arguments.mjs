// Bad ports, options and chunks given to net raise coded errors, and the socket still works afterwards.
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { once } from 'node:events';
const chunksOf = async (stream) => {
  const parts = [];
  for await (const b of stream) parts.push(b);
  return parts;
};
const host = '127.0.0.1';
const row = (name, values, fn) =>
  console.log(
    `${name}:`,
    values
      .map((v) => {
        try {
          return String(fn(v) ?? 'ok');
        } catch (e) {
          return e.code ?? e.name;
        }
      })
      .join(' '),
  );
const failure = async (name, emitter) => console.log(`${name}:`, (await once(emitter, 'error'))[0].code);

const server = net.createServer((s) => s.pipe(s)).listen(0, host);
await once(server, 'listening');
const { port } = server.address();
// These values become this script's own port (or to 0) if they are cast rather than checked.
row('listen port', [-65536, 65536, 0.5, NaN, 2 ** 32], (v) => void net.createServer().listen({ port: v, host }));
row(
  'connect port',
  [port - 65536, port + 65536, port + 0.5, port + 2 ** 32, { valueOf: () => port }, [port]],
  (v) => void net.connect({ port: v, host }),
);
row('local address', ['nope', 5], (v) => void net.connect({ port, host, localAddress: v }));
row('server options', ['text', 5], (v) => void net.createServer(v));
row('socket fd', [-1, 1.5, '3'], (v) => void new net.Socket({ fd: v }));
row('isIP', [undefined, '', '1.2.3.256', '01.2.3.4', '::1\0', ':'.repeat(100000), '::1'], net.isIP);
row('listen twice', [0], (v) => void server.listen(v, host));
await failure('port taken', net.createServer().listen(port, host));
await failure('missing path', net.connect(path.join(os.tmpdir(), `stress-none-${process.pid}`, 's')));

const client = net.connect(port, host);
await once(client, 'connect');
row('write', [null, undefined, 5, {}, [1], Symbol()], (v) => client.write(v));
row('write encoding', ['nope'], (v) => client.write('x', v));
row('timeout', [-1, NaN, Infinity, '5'], (v) => void client.setTimeout(v));
client.write(Buffer.alloc(0));
client.write('');
client.end(new Uint8Array([0, 111, 107, 0]).subarray(1, 3));
console.log('echo:', String(Buffer.concat(await chunksOf(client))));
console.log(
  'write after close:',
  await new Promise((r) => client.on('error', () => {}).write('x', (e) => r(e instanceof Error))),
);
await new Promise((r) => server.close(r));
console.log('close twice:', await new Promise((r) => server.close((e) => r(e.code))));
