// The events of a request and its response on the server, and on the client.
import { once } from 'node:events';
import http from 'node:http';
import { host, listen } from './fixtures/wire.mjs';

const EVENTS = 'socket response aborted end prefinish finish error close'.split(' ');
const seen = { server: [], client: [] };
let closings = [];
function watch(side, name, emitter) {
  for (const event of EVENTS)
    emitter.on(event, (value) => seen[side].push(`${name}.${event}${value?.code ? `(${value.code})` : ''}`));
  closings.push(new Promise((resolve) => emitter.on('close', resolve)));
}

const server = http.createServer((req, res) => {
  watch('server', 'req', req);
  watch('server', 'res', res);
  if (req.url === '/unread') res.end('a');
  else if (req.url === '/cut') res.write('a');
  else req.on('data', () => seen.server.push(`data(complete: ${req.complete})`)).on('end', () => res.end('a'));
});
const port = await listen(server);

for (const [method, path] of [
  ['GET', '/unread'],
  ['POST', '/unread'],
  ['POST', '/read'],
  ['GET', '/cut'],
]) {
  const req = http.request({ host, port, method, path });
  watch('client', 'req', req);
  const [res] = await once(req.end(method === 'POST' ? 'body' : undefined), 'response');
  watch('client', 'res', res);
  if (path === '/cut') req.destroy();
  else res.resume();
  await Promise.all(closings);
  closings = [];
  console.log(method, path);
  for (const side of ['server', 'client']) console.log(` ${side}:`, seen[side].splice(0).join(' '));
}
server.close();
