// Runs a ws echo server behind an HTTP upgrade: text, binary, fragments, compression, ping, refusal and close codes.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import WebSocket, { WebSocketServer } from 'ws';

const wss = new WebSocketServer({ noServer: true, perMessageDeflate: { threshold: 64 }, maxPayload: 1 << 20 });
const serverErrors = [];
const server = http.createServer().on('upgrade', (req, socket, head) => {
  if (req.url !== '/echo') return socket.end('HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n');
  wss.handleUpgrade(req, socket, head, (ws) => {
    ws.on('error', (error) => serverErrors.push(error.code));
    ws.on('message', (data, binary) => (String(data) === 'quit' ? ws.close(4000, 'adiós') : ws.send(data, { binary })));
  });
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const base = `ws://127.0.0.1:${server.address().port}`;
const big = Buffer.from(Uint32Array.from({ length: 100000 }, (_, i) => i * i).buffer);

for (const perMessageDeflate of [false, true]) {
  const ws = new WebSocket(`${base}/echo`, ['chat.v1'], { perMessageDeflate });
  await once(ws, 'open');
  console.log('open', ws.protocol, [ws.extensions]);
  const echo = async (send) => {
    send();
    const [data, binary] = await once(ws, 'message');
    console.log(
      ' ',
      binary ? 'binary' : 'text',
      data.length,
      data.length < 40 ? String(data) : createHash('sha256').update(data).digest('base64url'),
    );
  };
  await echo(() => ws.send('héllo 🌍'));
  await echo(() => ws.send('repeat é '.repeat(500)));
  await echo(() => ws.send('repeat é '.repeat(501)));
  await echo(() => ws.send(big));
  await echo(() => ['frag', 'men', 'ted'].forEach((part, i) => ws.send(part, { fin: i === 2 })));
  ws.ping('beat');
  console.log('  pong', String((await once(ws, 'pong'))[0]));
  ws.send(perMessageDeflate ? Buffer.alloc(2 << 20) : 'quit');
  const [code, reason] = await once(ws, 'close');
  console.log('  close', code, [String(reason)]);
}
const garbled = new WebSocket(`${base}/echo`, { perMessageDeflate: false });
await once(garbled, 'open');
garbled.send(Buffer.alloc(100, 0xff), { binary: false });
console.log('invalid UTF-8 closes with', (await once(garbled, 'close'))[0]);
console.log((await once(new WebSocket(`${base}/other`), 'error'))[0].message);
console.log(serverErrors);
wss.close();
server.close(() => console.log('closed'));
