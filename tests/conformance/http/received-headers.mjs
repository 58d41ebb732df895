// How repeated headers and trailers are joined, and what the diagnostics channels publish.
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import http from 'node:http';
import { host, listen } from './fixtures/wire.mjs';

for (const name of [
  'client.request.created',
  'client.request.start',
  'server.request.start',
  'server.response.created',
]) {
  subscribe(`http.${name}`, (message) => console.log(name, Object.keys(message).join()));
}
const server = http.createServer(async (req, res) => {
  await req.toArray();
  console.log(req.headers, req.headersDistinct.age, req.trailers, req.rawTrailers);
  res.end();
});
const twice = ['Age', 'Cookie', 'Set-Cookie', 'constructor', 'X-Other'].flatMap((name) => [name, '1', name, '2']);
const req = http.request({ host, port: await listen(server), method: 'PUT', headers: ['Host', 'a', ...twice] });
req.addTrailers([
  ['Sum', '1'],
  ['sum', '2'],
]);
const [res] = await once(req.end('a'), 'response');
res.resume();
server.close();
