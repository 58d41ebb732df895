// Records what tests/models prints on the real things: node record-models.mjs NODE_10 CHROMIUM

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [node10, chromium] = process.argv.slice(2);
/** Every case has finished this long after its page loaded. */
const SETTLE_MS = 1000;

/** @param {string} model */
const casesOf = (model) => globSync(join(import.meta.dirname, '../tests/models', model, '*.js')).sort();
/** @param {string} script @param {string} output */
const save = (script, output) => writeFileSync(script.replace(/\.js$/, '.out'), output);

for (const script of casesOf('node10')) save(script, spawnSync(node10, [script], { encoding: 'utf8' }).stdout);

// Each page runs one case, posts what it logged, and goes on to the next.
const scripts = casesOf('browser');
const server = createServer(async (request, response) => {
  const index = Number(request.url.slice(1));
  if (!(index in scripts)) return response.end();
  if (request.method === 'POST') {
    save(scripts[index], (await request.setEncoding('utf8').toArray()).join(''));
    return response.end(() => index === scripts.length - 1 && server.emit('recorded'));
  }
  response.setHeader('content-type', 'text/html').end(`<script>
    let output = '';
    console.log = (...parts) => { output += parts.join(' ') + '\\n'; };
    setTimeout(() => fetch('', { method: 'POST', body: output }).then(() => location = '/${index + 1}'), ${SETTLE_MS});
  </script><script>${readFileSync(scripts[index], 'utf8')}</script>`);
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const profile = mkdtempSync(join(tmpdir(), 'tinynode-chromium-'));
const flags = ['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking'];
flags.push('--disable-component-update', '--disable-sync', '--remote-debugging-port=0', `--user-data-dir=${profile}`);
if (process.getuid() === 0) flags.push('--no-sandbox');
const browser = spawn(chromium, [...flags, `http://127.0.0.1:${server.address().port}/0`], { stdio: 'ignore' });
await once(server, 'recorded', { signal: AbortSignal.timeout(120_000) }).finally(() => browser.kill());
await once(browser, 'exit');
server.close();
rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
