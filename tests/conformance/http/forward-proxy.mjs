// An agent with `proxyEnv` sends whole URLs to the proxy, except for the hosts in `no_proxy`.
import { once } from 'node:events';
import http from 'node:http';
import { host, listen } from './fixtures/wire.mjs';

const server = http.createServer((req, res) => res.end(`${req.url} ${req.headers['proxy-authorization']}`));
const port = await listen(server);
const agent = new http.Agent({ proxyEnv: { http_proxy: `http://a:b@${host}:${port}`, no_proxy: `${host}:${port}` } });
for (const url of [`http://${host}:2/far?a`, `http://${host}:${port}/near`]) {
  const [res] = await once(http.get(url, { agent }), 'response');
  console.log((await res.toArray()).join(''));
}
server.close();
