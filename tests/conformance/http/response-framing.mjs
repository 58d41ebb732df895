// The bytes of a response, for each way of writing one.
import http from 'node:http';
import { listen, talk } from './fixtures/wire.mjs';

const ways = {
  whole: (res) => res.end('é'),
  headFirst: (res) => res.writeHead(200, { A: '1' }).end('é'),
  latin1Header: (res) => res.writeHead(200, { A: 'é' }).end('x'),
  bytes: (res) => res.end(Buffer.from('ab')),
  hex: (res) => res.end('6162', 'hex'),
  oneTick(res) {
    res.write('a');
    res.write(Buffer.from('b'));
    res.end('c');
  },
  twoTicks: (res) => res.write('a', () => res.end('b')),
  trailers(res) {
    res.setHeader('Trailer', 'Sum');
    res.addTrailers({ Sum: ['1', '2'] });
    res.end('a');
  },
  noContent: (res) => res.writeHead(204).end('dropped'),
  repeated: (res) => res.setHeader('A', ['1', '2']).appendHeader('a', '3').writeHead(299, 'Odd', ['B', '4']).end(),
  hints(res) {
    res.writeEarlyHints({ link: ['</a>; rel=preload', '</b>'], other: 'c' });
    res.end();
  },
  unframed(res) {
    res.removeHeader('Content-Length');
    res.removeHeader('Transfer-Encoding');
    res.end('a');
  },
};
const server = http.createServer((req, res) => ways[req.url.slice(1)](res));
const port = await listen(server);
const show = async (line) =>
  console.log(line, JSON.stringify(await talk(port, `${line}\r\nHost: a\r\nConnection: close\r\n\r\n`)));
for (const way of Object.keys(ways)) await show(`GET /${way} HTTP/1.1`);
await show('HEAD /whole HTTP/1.1');
await show('GET /oneTick HTTP/1.0');
server.close();
