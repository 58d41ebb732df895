const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');

(async () => {
  const source = `const { parentPort } = require('worker_threads');
    parentPort.postMessage(performance.timeOrigin);
    parentPort.on('message', () => { parentPort.postMessage('busy'); for (;;); });`;
  const worker = new Worker(source, { eval: true });
  const { eventLoopUtilization } = worker.performance;
  console.log('before it runs', eventLoopUtilization());
  console.log('same origin', (await once(worker, 'message'))[0] === performance.timeOrigin);
  while (eventLoopUtilization().idle === 0) await sleep(1);
  worker.postMessage('spin');
  await once(worker, 'message');
  const earlier = eventLoopUtilization();
  await sleep(5);
  console.log('while busy', eventLoopUtilization(earlier).utilization);
  await worker.terminate();
  console.log('after its end', eventLoopUtilization());

  const failing = new Worker(`process.on('uncaughtException', () => { throw 2; }); throw 1;`, { eval: true });
  failing.on('error', (error) => console.log('error', error)).on('exit', (code) => console.log('exit', code));
})();
