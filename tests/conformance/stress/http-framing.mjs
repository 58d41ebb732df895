// Pipelined and byte-at-a-time requests are answered in order; CR or LF in outgoing headers is refused.
import http from 'node:http';
import net from 'node:net';
import { once } from 'node:events';
const chunksOf = async (stream) => {
  const parts = [];
  for await (const b of stream) parts.push(b);
  return parts;
};
const host = '127.0.0.1';
const code = (fn) => {
  try {
    fn();
    return 'accepted';
  } catch (e) {
    return e.code;
  }
};
const server = http
  .createServer(async (req, res) => {
    const body = Buffer.concat(await chunksOf(req));
    if (req.url === '/headers') {
      for (const v of ['a\r\nExtra: 1', 'a\nb', 'a\rb', 'a\0b', '\u010d\u010a', ['a', 'b\r\nExtra: 1']]) {
        console.log(
          'value',
          escape(v),
          code(() => res.setHeader('X', v)),
        );
      }
      console.log(
        'name',
        code(() => res.setHeader('Extra: 1\r\nX', 'a')),
      );
      console.log(
        'trailer',
        code(() => res.addTrailers({ X: 'a\r\nExtra: 1' })),
      );
      return res.end();
    }
    const text = `<${req.url} ${req.headers.tag} ${body} ${req.trailers.sum}>`;
    setTimeout(() => res.end(text), req.url.endsWith('0') ? 5 : 0); // later requests often finish first
  })
  .listen(0, host);
await once(server, 'listening');
const { port } = server.address();
const open = () => {
  const s = net.connect(port, host).setNoDelay(true);
  return [s, chunksOf(s).then((b) => String(Buffer.concat(b)))];
};
const last = 'GET /last HTTP/1.1\r\nHost: a\r\nTag: z\r\nConnection: close\r\n\r\n';

let [s, reply] = open();
s.write(
  Array.from(
    { length: 500 },
    (_, i) => `POST /${i} HTTP/1.1\r\nHost: a\r\nTag: t${i}\r\nContent-Length: ${`${i}`.length}\r\n\r\n${i}`,
  ).join('') + last,
);
const answers = (await reply).match(/<.*?>/g);
console.log(
  `pipelined ${answers.length}, in order ${answers.slice(0, -1).every((a, i) => a === `</${i} t${i} ${i} undefined>`)}`,
);

[s, reply] = open();
for (const byte of Buffer.from(
  'POST /slow HTTP/1.1\r\nHost: a\r\nTag: one two\r\nTransfer-Encoding: chunked\r\n\r\n' +
    `2;x=y\r\n\u00e9\r\nA\r\n0123456789\r\n0\r\nSum: 12\r\n\r\n${last}`,
)) {
  s.write(Buffer.of(byte));
  await new Promise((r) => setTimeout(r, 1));
}
console.log('trickled', (await reply).match(/<.*?>/g).join(' '));

[s, reply] = open();
s.write(last.replace('/last', '/headers'));
console.log('extra header sent', (await reply).includes('Extra'));
console.log(
  'client value',
  code(() => http.get({ host, port, headers: { X: 'a\r\nExtra: 1' } })),
);
console.log(
  'client path',
  code(() => http.get({ host, port, path: '/a\r\nExtra: 1' })),
);
server.close();
