// What a redirect does to the method, the body and credentials, and which codings are undone.
import http from 'node:http';
import zlib from 'node:zlib';
import { host, listen } from '../http/fixtures/wire.mjs';

const encoded = {
  gzip: zlib.gzipSync('text'),
  deflate: zlib.deflateSync('text'),
  DEFLATE: zlib.deflateRawSync('text'),
  'deflate, gzip': zlib.gzipSync(zlib.deflateSync('text')),
  'x-gzip': '',
  unknown: 'text',
};
async function handle(req, res) {
  const body = Buffer.concat(await req.toArray());
  const { status, to, coding } = Object.fromEntries(new URLSearchParams(req.url.slice(1)));
  if (status) res.writeHead(+status, { location: to ?? req.url }).end('moved');
  else if (coding) res.writeHead(200, { 'content-encoding': coding }).end(encoded[coding]);
  else res.end(`${req.method} [${body}] ${req.headers['content-type']} ${req.headers.authorization}`);
}
const servers = [http.createServer(handle), http.createServer(handle)];
const [near, far] = (await Promise.all(servers.map(listen))).map((port) => `http://${host}:${port}/`);

async function show(label, query, init) {
  try {
    const response = await fetch(`${near}?${new URLSearchParams(query)}`, init);
    console.log(label, response.status, response.redirected, await response.text());
  } catch (error) {
    console.log(label, error.message, '/', error.cause.message);
  }
}
const post = { method: 'POST', body: 'a', headers: { authorization: 'secret' } };
for (const status of [301, 303, 307]) await show(status, { status, to: '/' }, post);
await show('other origin', { status: 308, to: far }, { ...post, body: new Blob(['b']) });
await show('manual', { status: 302 }, { redirect: 'manual' });
await show('error', { status: 302 }, { redirect: 'error' });
await show('loop', { status: 302 });
for (const coding of Object.keys(encoded)) await show(coding, { coding });
for (const server of servers) server.close();
