// The WebSocket client against a server that speaks raw frames.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { host, listen } from './fixtures/wire.mjs';

const server = http
  .createServer((_, res) => res.end())
  .on('upgrade', (req, socket) => {
    if (req.url === '/refuse') return socket.end('HTTP/1.1 403 No\r\n\r\n');
    const accept = createHash('sha1').update(`${req.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
    socket.write('HTTP/1.1 101 OK\r\nConnection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Protocol: b\r\n');
    socket.write(`Sec-WebSocket-Accept: ${accept.digest('base64')}\r\n\r\n`);
    // A text in two fragments that split a character, then 200 bytes.
    socket.write(Buffer.from([0x01, 1, 0xc3, 0x80, 1, 0xa9, 0x82, 126, 0, 200, ...Array(200).fill(7)]));
    socket.once('data', (frame) => {
      console.log('server got', `${frame.subarray(6).map((byte, index) => byte ^ frame[2 + (index % 4)])}`);
      socket.resume().end(Buffer.from([0x88, 5, 0x0f, 0xa0, ...Buffer.from('bye')]));
    });
  });
const origin = `ws://${host}:${await listen(server)}`;

for (const path of ['/', '/refuse']) {
  const client = new http.WebSocket(origin + path, ['a', 'b']);
  client.binaryType = 'arraybuffer';
  client.onopen = () => console.log('open', client.protocol, client.readyState);
  client.onerror = () => console.log('error');
  client.onmessage = ({ data }) => {
    console.log('message', data.byteLength ?? data);
    if (data.byteLength) client.send('thanks');
  };
  const [{ code, reason, wasClean }] = await once(client, 'close');
  console.log('close', code, reason, wasClean, client.readyState);
}
server.close();
