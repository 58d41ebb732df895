const { once } = require('node:events');
const { locks, Worker } = require('node:worker_threads');

const forever = () => new Promise(() => {});

(async () => {
  const source = `const { locks, parentPort } = require('worker_threads');
    parentPort.on('message', () => {});
    locks.request('a', () => new Promise(() => parentPort.postMessage('held')));`;
  const worker = new Worker(source, { eval: true });
  await once(worker, 'message');
  console.log('taken', await locks.request('a', { ifAvailable: true }, (lock) => lock));
  await worker.terminate();
  console.log('free', await navigator.locks.request('a', ({ name, mode }) => [name, mode]));

  const readers = [1, 2].map(() => locks.request('b', { mode: 'shared' }, forever).catch((error) => error.name));
  const writer = locks.request('b', () => 'writer');
  const { held, pending } = await locks.query();
  console.log(held.length, pending.length);
  console.log(await locks.request('b', { steal: true }, () => 'thief'), await Promise.all(readers), await writer);
  console.log(await locks.request('-c', forever).catch((error) => error.name));
})();
