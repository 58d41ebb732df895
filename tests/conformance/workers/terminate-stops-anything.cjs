// terminate() ends a worker that is spinning, starving its loop, blocked or idle.
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

async function main() {
  for (const source of [
    'for (;;);',
    '(function tick() { process.nextTick(tick); })()',
    '(function react() { Promise.resolve().then(react); })()',
    'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)',
    'setInterval(() => {}, 1e6)',
  ]) {
    const worker = new Worker(`require('worker_threads').parentPort.postMessage(0); ${source}`, { eval: true });
    await once(worker, 'message');
    console.log(await worker.terminate());
  }
}
main();
