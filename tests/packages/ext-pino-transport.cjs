// Ships pino logs through transports running in a worker thread: a level-filtered file and a custom summariser.
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const pino = require('pino');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'transport-'));
fs.writeFileSync(
  path.join(dir, 'summary.mjs'),
  `import { writeFileSync } from 'node:fs';
import { Writable } from 'node:stream';
import { isMainThread } from 'node:worker_threads';
export default async function ({ file }) {
  let text = '';
  return new Writable({
    write(chunk, encoding, done) { text += chunk; done(); },
    destroy(error, done) {
      const rows = text.trim().split('\\n').map((line) => JSON.parse(line));
      writeFileSync(file, JSON.stringify({ isMainThread, rows: rows.length, ordered: rows.every((row, i) => row.i === i), last: rows.at(-1) }));
      done(error);
    },
  });
}`,
);

async function ship(options) {
  const transport = pino.transport(options);
  const log = pino({ base: undefined, timestamp: false }, transport);
  await once(transport, 'ready');
  for (let i = 0; i < 5000; i++) log[i % 1000 ? 'info' : 'error']({ i }, 'pedido número %d ✓', i);
  transport.ref();
  const closed = once(transport, 'close');
  transport.end();
  await closed;
}
async function main() {
  await ship({
    targets: [
      { target: 'pino/file', level: 'error', options: { destination: path.join(dir, 'errors.log') } },
      { target: 'pino/file', level: 'info', options: { destination: path.join(dir, 'all/app.log'), mkdir: true } },
    ],
  });
  process.stdout.write(fs.readFileSync(path.join(dir, 'errors.log')));
  console.log('all levels:', fs.statSync(path.join(dir, 'all/app.log')).size, 'bytes');
  await ship({ target: path.join(dir, 'summary.mjs'), options: { file: path.join(dir, 'summary.json') } });
  console.log(require(path.join(dir, 'summary.json')));
  const [error] = await once(
    pino.transport({ target: path.join(dir, 'absent.mjs') }).on('error', () => {}),
    'error',
  );
  console.log('missing transport:', error instanceof Error, error.message.includes('absent.mjs'));
}
const keepAlive = setTimeout(() => {}, 60000);
main().finally(() => {
  clearTimeout(keepAlive);
  fs.rmSync(dir, { recursive: true });
});
