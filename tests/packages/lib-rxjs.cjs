// Drives rxjs schedulers and operators from real timers, emitters, event targets and streams, checking their order.
const { EventEmitter } = require('node:events');
const { Readable } = require('node:stream');
const fs = require('node:fs');
const rx = require('rxjs');

const all = (source) => rx.lastValueFrom(source.pipe(rx.toArray()));
async function main() {
  const order = [];
  await new Promise((resolve) =>
    setImmediate(() => {
      rx.asyncScheduler.schedule(() => resolve(order.push('async')));
      rx.asapScheduler.schedule(() => order.push('asap'));
      queueMicrotask(() => order.push('microtask'));
      process.nextTick(() => order.push('tick'));
      rx.queueScheduler.schedule(() => {
        rx.queueScheduler.schedule(() => order.push('queue inner'));
        order.push('queue outer');
      });
    }),
  );
  console.log(order.join(' < '));
  for (const name of ['queueScheduler', 'asapScheduler', 'asyncScheduler']) {
    const pairs = rx.combineLatest([rx.scheduled([1, 2], rx[name]), rx.scheduled(['a', 'b'], rx[name])]);
    console.log(name, (await all(pairs)).join(' '));
  }

  const keys = new EventEmitter();
  const searches = rx.firstValueFrom(
    rx.fromEvent(keys, 'input').pipe(
      rx.debounceTime(10),
      rx.switchMap(async (q) => q.toUpperCase()),
    ),
  );
  for (const text of ['t', 'ti', 'tiny']) keys.emit('input', text);
  console.log('listeners', keys.listenerCount('input'), await searches, keys.listenerCount('input'));

  const target = new EventTarget();
  const clicks = all(
    rx.fromEvent(target, 'click').pipe(
      rx.map((e) => e.detail),
      rx.take(2),
    ),
  );
  [1, 2, 3].forEach((detail) => target.dispatchEvent(new CustomEvent('click', { detail })));
  console.log('clicks', await clicks);

  let attempts = 0;
  const flaky = rx.defer(async () => {
    if (++attempts < 3) throw new Error('busy');
    return 'ok';
  });
  console.log(await all(flaky.pipe(rx.retry({ count: 5, delay: 2 }))), 'after', attempts);
  console.log(await all(rx.zip(rx.interval(2), rx.from(Readable.from(['x', 'y', 'z'])))));
  await all(rx.NEVER.pipe(rx.timeout(5))).catch((e) => console.log(e.name, e.message));
  await all(rx.bindNodeCallback(fs.readFile)(__dirname)).catch((e) => console.log(e.code, e.syscall));

  process.once('uncaughtException', (error, origin) => {
    console.log(origin, error.message);
    process.exitCode = 3;
  });
  rx.throwError(() => new Error('nobody subscribed to errors')).subscribe();
  console.log('main done');
}
process.once('beforeExit', (code) => console.log('beforeExit', code));
main();
