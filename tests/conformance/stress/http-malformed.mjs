// Malformed requests get a 4xx reply and a closed connection, never complete in the handler, and the server keeps serving.
import http from 'node:http';
import net from 'node:net';
import { once } from 'node:events';
let completed = 0;
const server = http
  .createServer((req, res) => {
    req
      .on('error', () => {})
      .on('end', () => {
        completed++;
        res.end('ok');
      })
      .resume();
  })
  .listen(0, '127.0.0.1');
await once(server, 'listening');
const send = (text) =>
  new Promise((done) => {
    let reply = '';
    const s = net.connect(server.address().port, '127.0.0.1');
    s.setTimeout(60000, () => {
      done('left open');
      s.destroy();
    });
    s.on('data', (b) => {
      reply += b;
    })
      .on('error', () => {})
      .on('close', () => done(reply.slice(9, 12) || 'no reply'));
    s.write(text, 'latin1');
  });
const post = (rest) => `POST / HTTP/1.1\r\nHost: a\r\n${rest}`;
const chunked = (body) => post(`Transfer-Encoding: chunked\r\n\r\n${body}`);
const requests = {
  'binary junk': '\x00\xff\x16\x03\r\n\r\n',
  'bad version': 'GET / HTTP/1.x\r\nHost: a\r\n\r\n',
  'oversized header': post(`X: ${'a'.repeat(20000)}\r\n\r\n`),
  'oversized target': `GET /${'a'.repeat(20000)} HTTP/1.1\r\nHost: a\r\n\r\n`,
  'space before colon': post('X : y\r\n\r\n'),
  'NUL in value': post('X: a\0b\r\n\r\n'),
  'bare LF': post('X: a\nY: b\r\n\r\n'),
  'negative length': post('Content-Length: -1\r\n\r\n'),
  'overflowing length': post('Content-Length: 18446744073709551617\r\n\r\nx'),
  'two lengths': post('Content-Length: 1\r\nContent-Length: 2\r\n\r\nab'),
  'length then chunked': post('Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n'),
  'chunked then length': post('Transfer-Encoding: chunked\r\nContent-Length: 5\r\n\r\n0\r\n\r\n'),
  'chunk size not hex': chunked('zz\r\nab\r\n0\r\n\r\n'),
  'chunk size negative': chunked('-1\r\na\r\n0\r\n\r\n'),
  'chunk size overflowing': chunked('10000000000000001\r\na\r\n0\r\n\r\n'),
  'chunk longer than its size': chunked('1\r\nabc\r\n0\r\n\r\n'),
};
for (const [name, text] of Object.entries(requests)) console.log(`${name}: ${await send(text)}`);
console.log(`completed ${completed}`);
console.log(`well-formed: ${await send(post('Connection: close\r\nContent-Length: 1\r\n\r\nx'))}`);
server.close();
