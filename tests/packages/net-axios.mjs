// Calls a local HTTP server with axios: JSON, redirects, gzip, uploads, streams, timeouts, aborts and resets.
import { once } from 'node:events';
import http from 'node:http';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import zlib from 'node:zlib';
import axios from 'axios';

let onHang = () => {};
const server = http.createServer(async (req, res) => {
  const url = new URL(req.url, 'http://localhost');
  const body = await text(req);
  switch (url.pathname) {
    case '/moved':
      return res.writeHead(Number(url.searchParams.get('status')), { location: '/echo?moved=1' }).end();
    case '/gzip':
      res.writeHead(200, { 'content-encoding': 'gzip' });
      return Readable.from(Array.from({ length: 1000 }, (_, i) => `línea ${i}\n`))
        .pipe(zlib.createGzip())
        .pipe(res);
    case '/missing':
      return res.writeHead(404, 'No Such Thing', { 'content-type': 'application/json' }).end('{"why":"gone"}');
    case '/hang':
      return onHang();
    case '/reset':
      return req.socket.destroy();
  }
  const boundary = req.headers['content-type']?.split('boundary=')[1];
  const hide = (value) => (boundary ? value.replaceAll(boundary, 'BOUNDARY') : value);
  res.setHeader('content-type', 'application/json');
  res.end(
    JSON.stringify({
      request: `${req.method} ${req.url}`,
      type: hide(req.headers['content-type']),
      auth: req.headers.authorization,
      chunked: req.headers['transfer-encoding'],
      body: hide(body),
    }),
  );
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const api = axios.create({ baseURL: `http://127.0.0.1:${server.address().port}`, proxy: false });
const show = (label, call) =>
  call.then(
    (res) => console.log(label, res.status, res.data),
    (error) =>
      console.log(label, 'failed:', error.code, error.message, error.response?.statusText, error.response?.data),
  );

await show(
  'query',
  api.get('/echo', { params: { q: 'a b&é', ids: [1, 2] }, auth: { username: 'ada', password: 'pä55' } }),
);
await show('json', api.put('/echo', { n: 1, s: '☃' }));
await show('form', api.post('/echo', new URLSearchParams({ a: '1 2', b: 'ü' })));
const form = new FormData();
form.append('title', 'report');
form.append('file', new Blob(['a,b\n1,2\n'], { type: 'text/csv' }), 'r.csv');
await show('multipart', api.post('/echo', form));
await show('stream', api.post('/echo', Readable.from(['one ', 'two']), { headers: { 'content-type': 'text/plain' } }));
await show('303', api.post('/moved?status=303', { dropped: true }));
await show('307', api.post('/moved?status=307', { kept: true }));
const lines = (await text((await api.get('/gzip', { responseType: 'stream' })).data)).split('\n');
console.log('gzip', lines.length, lines.at(-2));
await show('404', api.get('/missing'));
await show('reset', api.get('/reset'));
const controller = new AbortController();
onHang = () => controller.abort();
await show('abort', api.get('/hang', { signal: controller.signal }));
await show('timeout', api.get('/hang', { timeout: 50 }));
server.closeAllConnections();
server.close();
