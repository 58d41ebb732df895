// Serves a JSON API, static files and compressed responses with express, and calls it over one keep-alive socket.
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');
const zlib = require('node:zlib');
const compression = require('compression');
const express = require('express');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'express-'));
const text = 'héllo static world\n'.repeat(5000);
fs.writeFileSync(path.join(dir, 'big.txt'), text);
fs.utimesSync(path.join(dir, 'big.txt'), 1e9, 1e9);

const app = express();
const notes = [];
app.use(compression(), express.json({ limit: '1kb' }), express.urlencoded({ extended: true }));
app.use('/files', express.static(dir));
app.post('/notes', (req, res) =>
  res
    .status(201)
    .location(`/notes/${notes.push(req.body)}`)
    .cookie('a', 'x y')
    .cookie('b', '2', { httpOnly: true })
    .json(req.body),
);
app.get('/notes/:id', (req, res) => res.json({ note: notes[req.params.id - 1], query: req.query, ip: req.ip }));
app.get('/old', (req, res) => res.redirect(301, '/notes/1'));
app.get('/fail', async () => {
  throw Object.assign(new Error('short and stout'), { status: 418 });
});
app.use((error, req, res, next) => res.status(error.status ?? 500).json({ error: error.type ?? error.message }));

async function main() {
  const server = app.listen(0, '127.0.0.1');
  let connections = 0;
  server.on('connection', () => connections++);
  await once(server, 'listening');
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  async function call(method, target, headers = {}, payload) {
    const request = http.request({
      host: '127.0.0.1',
      port: server.address().port,
      method,
      path: target,
      headers,
      agent,
    });
    const [res] = await once(request.end(payload), 'response');
    const decode =
      { gzip: zlib.gunzipSync, br: zlib.brotliDecompressSync }[res.headers['content-encoding']] ?? ((raw) => raw);
    const body = decode(Buffer.concat(await res.toArray())).toString();
    const { date, ...rest } = res.headers;
    console.log(`${method} ${target} -> ${res.statusCode} ${res.statusMessage}`);
    console.log('  %j', Object.fromEntries(Object.entries(rest).sort()));
    console.log('  %s', body === text ? '(the whole file)' : JSON.stringify(body));
    return res;
  }
  const json = { 'content-type': 'application/json' };
  await call('POST', '/notes', json, '{"title":"café ☕"}');
  await call('POST', '/notes', { ...json, 'content-encoding': 'gzip' }, zlib.gzipSync('{"zipped":true}'));
  await call('POST', '/notes', { 'content-type': 'application/x-www-form-urlencoded' }, 'user[name]=A+B&tags[]=%C3%A9');
  const { headers } = await call('GET', '/notes/1?tag=a&tag=b&q=x%20y');
  await call('GET', '/notes/1?tag=a&tag=b&q=x%20y', { 'if-none-match': headers.etag });
  await call('GET', '/files/big.txt', { 'accept-encoding': 'gzip' });
  await call('GET', '/files/big.txt', { 'accept-encoding': 'gzip, deflate, br' });
  await call('GET', '/files/big.txt', { range: 'bytes=7-12' });
  await call('HEAD', '/files/big.txt');
  await call('GET', '/files/none.txt');
  await call('GET', '/old');
  await call('GET', '/fail');
  await call('POST', '/notes', json, '{broken');
  await call('POST', '/notes', json, JSON.stringify(['x'.repeat(2000)]));
  console.log('connections', connections);
  server.close(() => console.log('closed'));
}
main().finally(() => fs.rmSync(dir, { recursive: true }));
