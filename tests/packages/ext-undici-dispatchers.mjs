// The global fetch, carried by the dispatchers of the undici package.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { Agent, MockAgent, setGlobalDispatcher } from 'undici';

const server = http.createServer(async (request, response) => {
  const body = await text(request);
  if (request.url === '/moved') return response.writeHead(307, { location: '/' }).end();
  if (request.url === '/endless') return response.write('x');
  if (request.url === '/large') return response.end(Buffer.alloc(5e6));
  response.writeHead(200, { 'set-cookie': ['a=1', 'b=2'], 'content-encoding': 'gzip' });
  return response.end(gzipSync(`${request.method} ${body}`));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;

const paths = [];
const dispatcher = new Agent().compose((next) => (options, handler) => {
  paths.push(options.path);
  return next(options, handler);
});
const send = (path, options) => fetch(origin + path, { dispatcher, ...options });

const moved = await send('/moved', { method: 'POST', body: 'é' });
console.log(moved.status, moved.statusText, moved.headers.getSetCookie(), await moved.text());
const body = ReadableStream.from([Buffer.from('streamed')]);
console.log(await (await send('/', { method: 'PUT', body, duplex: 'half' })).text());
console.log((await (await send('/large')).bytes()).length, (await send('/', { method: 'HEAD' })).body);

const controller = new AbortController();
const aborted = (await send('/endless', { signal: controller.signal })).text();
controller.abort();
await aborted.catch((error) => console.log(error.name));
const cut = (await send('/endless')).text();
server.closeAllConnections();
await cut.catch((error) => console.log(error.message));
console.log(paths);

const mock = new MockAgent();
mock.disableNetConnect();
mock.get(origin).intercept({ path: '/', method: 'POST', body: 'question' }).reply(201, 'answer');
setGlobalDispatcher(mock);
console.log(await (await fetch(origin, { method: 'POST', body: 'question' })).text());
await fetch(origin).catch((error) => console.log(error.message, error.cause.code));
server.close();
