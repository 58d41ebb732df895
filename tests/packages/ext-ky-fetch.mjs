// Uses ky over the global fetch against a local server: JSON, retries, redirects, forms, streamed bodies and timeouts.
import { once } from 'node:events';
import http from 'node:http';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import ky from 'ky';

let failures = 0;
let sendRest;
const server = http.createServer(async (req, res) => {
  const json = (value) => res.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value));
  const incoming = () =>
    new Response(Readable.toWeb(req), { headers: { 'content-type': req.headers['content-type'] } });
  switch (req.url.split('?')[0]) {
    case '/echo':
      return json({ url: req.url, trace: req.headers['x-trace'], body: await incoming().json() });
    case '/upload':
      return json(
        await Promise.all(
          [...(await incoming().formData())].map(async ([k, v]) => [k, v.name, v.type, await (v.text?.() ?? v)]),
        ),
      );
    case '/flaky':
      return ++failures < 3 ? res.writeHead(503).end() : json({ attempt: failures });
    case '/old':
      return res.writeHead(302, { location: '/zipped' }).end();
    case '/zipped':
      return res.writeHead(200, { 'content-encoding': 'gzip', 'set-cookie': ['a=1', 'b=2'] }).end(gzipSync('ünzipped'));
    case '/events': {
      const bytes = Buffer.from('data: one\n\ndata: €\n\n');
      res.write(bytes.subarray(0, -4));
      sendRest = () => res.end(bytes.subarray(-4));
      return;
    }
    case '/hang':
      return;
    default:
      res.writeHead(404).end('no such page');
  }
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const api = ky.create({
  prefixUrl: `http://127.0.0.1:${server.address().port}`,
  timeout: false,
  retry: { limit: 3, delay: () => 1 },
  hooks: { beforeRequest: [(request) => request.headers.set('X-Trace', 't-1')] },
});

console.log(await api.post('echo', { json: { name: 'Zoë' }, searchParams: { q: 'a b', page: 2 } }).json());
const body = new FormData();
body.set('title', 'résumé');
body.set('file', new File(['line 1\n'], 'cv.txt', { type: 'text/plain' }));
console.log(await api.post('upload', { body }).json());
console.log(await api('flaky').json());
const moved = await api('old');
console.log(
  moved.redirected,
  new URL(moved.url).pathname,
  moved.headers.getSetCookie(),
  await moved.clone().text(),
  (await moved.bytes()).length,
  moved.bodyUsed,
);
let events = '';
for await (const part of (await api('events')).body.pipeThrough(new TextDecoderStream())) {
  events += part;
  sendRest?.();
  sendRest = undefined;
}
console.log([events]);
await api('absent').catch(async (e) =>
  console.log(e.name, e.response.status, e.response.statusText, await e.response.text()),
);
await api('hang', { timeout: 40, retry: 0 }).catch((e) => console.log('ky timeout:', e.name));
await api('hang', { signal: AbortSignal.timeout(40), retry: 0 }).catch((e) =>
  console.log('signal:', e.name, e instanceof DOMException),
);
server.closeAllConnections();
server.close();
