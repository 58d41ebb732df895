// Writes structured logs with pino to stdout and a rotated file, with redaction and per-request async context.
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const pino = require('pino');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'pino-'));
const context = new AsyncLocalStorage();
const options = {
  base: { service: 'shop' },
  timestamp: false,
  redact: ['user.password', 'cards[*].number'],
  mixin: () => ({ ...context.getStore() }),
  serializers: {
    err: (error) => {
      const { type, code, syscall, errno } = pino.stdSerializers.err(error);
      return { type, code, syscall, errno };
    },
  },
};
const log = pino(options, pino.destination({ dest: 1, sync: true }));

async function main() {
  log.debug('below the level');
  log.info(
    { user: { name: 'Zoë', password: 'x' }, cards: [{ number: 1 }], big: 2n ** 64n },
    'hello %s, %d items %j',
    'you',
    3,
    { a: 1 },
  );
  const loop = { name: 'loop' };
  loop.self = loop;
  log.child({ module: 'cart' }).warn(loop);

  const seen = {};
  await Promise.all(
    ['r1', 'r2'].map((request) =>
      context.run({ request }, async () => {
        const own = pino(options, { write: (line) => (seen[request] ??= []).push(line) });
        await new Promise((resolve) => setTimeout(() => resolve(own.info('in a timer')), 2));
        await new Promise((resolve) =>
          fs.open(path.join(dir, 'absent'), (err) => resolve(own.error({ err }, 'in an fs callback'))),
        );
        own.info('after await');
      }),
    ),
  );
  fs.writeSync(1, [...seen.r1, ...seen.r2].join(''));
  log.info('outside any request');

  const file = path.join(dir, 'logs/app.log');
  const destination = pino.destination({ dest: file, mkdir: true, sync: true });
  const fileLog = pino(options, destination);
  for (let i = 0; i < 2000; i++) fileLog.info({ i }, 'événement');
  fs.renameSync(file, `${file}.1`);
  destination.reopen();
  fileLog.info('after rotation');
  destination.end();
  await once(destination, 'close');
  log.info({ rotatedBytes: fs.statSync(`${file}.1`).size, current: fs.readFileSync(file, 'utf8') });

  const buffered = pino(options, pino.destination({ dest: 1, sync: false, minLength: 4096 }));
  buffered.info('flushed when the process exits');
}
main().finally(() => fs.rmSync(dir, { recursive: true }));
