const { AsyncResource, createHook, executionAsyncId, executionAsyncResource } = require('node:async_hooks');
const fs = require('node:fs');
const net = require('node:net');

const settle = () => new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

async function record(start) {
  const types = new Map();
  const seen = [];
  let isStarting = true;
  const note = (name) => (id) => types.has(id) && seen.push(`${name} ${types.get(id)}`);
  const hook = createHook({
    init(id, type, trigger) {
      if (!isStarting) return;
      seen.push(`init ${type}${types.has(trigger) ? ` from ${types.get(trigger)}` : ''}`);
      types.set(id, type);
    },
    before: note('before'),
    after: note('after'),
    destroy: (id) => types.get(id) !== 'PROMISE' && note('destroy')(id),
    promiseResolve: note('resolve'),
  });
  await new Promise((resolve) => {
    hook.enable();
    start(() => resolve(seen.push(`runs in ${types.get(executionAsyncId())}`)));
    isStarting = false;
  });
  await settle();
  hook.disable();
  console.log(seen.join(', '));
}

async function main() {
  await record((done) => setTimeout(done));
  await record((done) => setImmediate(done));
  await record((done) => process.nextTick(done));
  await record((done) => fs.stat(__filename, done));
  await record((done) => Promise.resolve().then(done));
  await record((done) => done(clearTimeout(setTimeout(done, 1000))));
  await record((done) => {
    let count = 0;
    const interval = setInterval(() => ++count === 2 && done(clearInterval(interval)));
  });
  await record((done) => {
    const resource = new AsyncResource('Mine');
    resource.runInAsyncScope(done);
    resource.emitDestroy();
  });

  // How packages kept a context before AsyncLocalStorage.
  createHook({
    init(_id, _type, _trigger, resource) {
      resource.label = executionAsyncResource().label;
    },
  }).enable();
  setImmediate(async () => {
    executionAsyncResource().label = 'carried';
    await fs.promises.stat(__filename);
    const server = net
      .createServer((socket) => socket.end('x'))
      .listen(0, '127.0.0.1', () => {
        net.connect(server.address().port, '127.0.0.1').on('data', () => {
          console.log(executionAsyncResource().label);
          server.close();
        });
      });
  });
}
main();
