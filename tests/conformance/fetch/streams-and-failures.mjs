// Bodies stream in both directions, and each way of failing has Node's shape.
import http from 'node:http';
import { host, listen } from '../http/fixtures/wire.mjs';

let latest;
const server = http.createServer((req, res) => {
  latest = res;
  if (req.url === '/echo') req.pipe(res);
  else if (req.url === '/drop') res.destroy();
  else if (req.url === '/short') res.end('never read');
  else res.write('start');
});
const origin = `http://${host}:${await listen(server)}`;
const explain = (error) => console.log(error.name, error.message, error.cause?.code);

const { readable, writable } = new TransformStream();
const writer = writable.getWriter();
writer.write(Buffer.from('one'));
const echoes = (await fetch(`${origin}/echo`, { method: 'POST', body: readable, duplex: 'half' })).body.getReader();
console.log((await echoes.read()).value);
writer.close();
console.log(await echoes.read());

const large = await fetch(`${origin}/echo`, { method: 'PUT', body: new Uint8Array(1 << 20) });
console.log((await Promise.all([large.clone().bytes(), large.bytes()])).map((bytes) => bytes.length));

await fetch(`${origin}/drop`).catch(explain);
const cut = await fetch(origin);
latest.destroy();
await cut.text().catch(explain);

const controller = new AbortController();
const aborted = (await fetch(origin, controller)).text();
controller.abort();
await aborted.catch(explain);
await fetch(origin, { signal: AbortSignal.abort(new RangeError('mine')) }).catch(explain);

const cancelled = await fetch(origin);
await Promise.all([new Promise((resolve) => latest.on('close', resolve)), cancelled.body.cancel()]);
console.log('cancelling closes the connection');

await new Promise((resolve) => server.close(resolve));
await fetch(origin).catch((error) => console.log(error.name, error.message));
