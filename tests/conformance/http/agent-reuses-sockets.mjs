// A limited agent queues requests, reuses its socket, and keeps each request's async context.
import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import http from 'node:http';
import { host, listen } from './fixtures/wire.mjs';

const storage = new AsyncLocalStorage();
const sockets = [];
const server = http.createServer((req, res) => res.end(req.url)).on('connection', (socket) => sockets.push(socket));
const port = await listen(server);
const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
const count = (lists) => Object.values(lists).flat().length;

function get(name) {
  const req = storage.run(name, () =>
    http.get({ host, port, agent, path: `/${name}` }, (res) => {
      res.on('data', (bytes) => console.log(`${bytes} in context ${storage.getStore()}, reused: ${req.reusedSocket}`));
    }),
  );
  return once(req, 'close');
}

const all = Promise.all(['a', 'b', 'c'].map(get));
console.log('in use', count(agent.sockets), 'queued', count(agent.requests));
await all;
await get('d');
console.log('connections', sockets.length, 'free', count(agent.freeSockets));

const [idle] = Object.values(agent.freeSockets).flat();
sockets[0].write('HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nstray');
await once(idle, 'close');
await get('e');
console.log('connections after stray bytes', sockets.length);
server.close();
