// After an upgrade or CONNECT, both sides get the socket and every byte that follows the head.
import { once } from 'node:events';
import http from 'node:http';
import { host, listen, talk } from './fixtures/wire.mjs';

const server = http.createServer((req, res) => res.end(`plain, upgrade: ${req.upgrade}`));
const port = await listen(server);
const offer = 'GET / HTTP/1.1\r\nHost: a\r\nConnection: upgrade, close\r\nUpgrade: echo\r\n\r\n';
console.log((await talk(port, offer)).split('\r\n').at(-1));

for (const event of ['upgrade', 'connect']) {
  server.on(event, (req, socket, head) => {
    const status = event === 'upgrade' ? '101 Switching\r\nConnection: upgrade\r\nUpgrade: echo' : '200 OK';
    socket.write(`HTTP/1.1 ${status}\r\n\r\n[${req.method} ${req.url} ${head}]`);
    if (head.length > 0) socket.end();
    else socket.pipe(socket);
  });
}
console.log(JSON.stringify(await talk(port, `${offer}early`)));

for (const [event, options] of [
  ['upgrade', { headers: { Connection: 'upgrade', Upgrade: 'echo' } }],
  ['connect', { method: 'CONNECT', path: 'inner:1' }],
]) {
  const [res, socket, head] = await once(http.request({ host, port, ...options }).end(), event);
  console.log(event, res.statusCode, `${head}${(await socket.end('later').toArray()).join('')}`);
}
server.close();
