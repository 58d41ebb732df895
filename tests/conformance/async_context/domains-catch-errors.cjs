const domain = require('node:domain');
const EventEmitter = require('node:events');
const fs = require('node:fs');
const { AsyncLocalStorage } = require('node:async_hooks');

function fail(message) {
  throw new Error(message);
}

function caught(body) {
  return new Promise((resolve) => {
    const own = domain.create().on('error', (error) => {
      console.log(error.message, Object.keys(error), error.domainThrown, error.domain === own, domain._stack.length);
      resolve();
    });
    setImmediate(() => own.run(body, own));
  });
}

async function main() {
  console.log(process.domain, domain.active);
  await caught(() => fail('at once'));
  await caught(() => process.nextTick(fail, 'tick'));
  await caught(() => setTimeout(() => setImmediate(fail, 'timer, then immediate')));
  await caught(() => fs.stat(__filename, () => fail('request')));
  await caught(() => Promise.resolve().then(() => setImmediate(fail, 'after a promise')));
  await caught(() => Promise.reject(new Error('rejection')));
  await caught(() => new AsyncLocalStorage().run(1, () => setImmediate(fail, 'in a storage')));
  await caught(() => new EventEmitter().emit('error', new Error('emitter')));
  await caught((own) => own.intercept(fail)(new Error('intercepted')));
  await caught(() => domain.create().run(fail, 'inner has no listener'));
  await caught(() =>
    domain
      .create()
      .on('error', () => fail('inner listener'))
      .run(fail, 'inner'),
  );

  const [outer, inner] = [domain.create(), domain.create()];
  const emitter = new EventEmitter().on('event', () => console.log('member', process.domain === outer));
  outer.add(emitter);
  emitter.emit('event');
  inner.add(emitter);
  emitter.emit('event');
  console.log(outer.members.length, inner.members.length, outer.bind((a) => [a, process.domain === outer])(1));
  console.log(outer.intercept((...args) => args)(null, 1, 2));
  outer.enter();
  inner.enter();
  process.nextTick(() => console.log('callback keeps', domain._stack.length, process.domain === inner));
  outer.exit();
  console.log('left both', domain._stack.length, process.domain);

  process.once('uncaughtException', (error) => console.log('process gets', error.message, domain._stack.length));
  inner.run(() => setImmediate(fail, 'unheard'));
}
main();
