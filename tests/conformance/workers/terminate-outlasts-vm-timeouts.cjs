// A script's timeout cancels V8's termination, and must not cancel the parent's with it.
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

const source = `
  require('node:worker_threads').parentPort.postMessage('looping');
  for (;;) try { require('node:vm').runInThisContext('for (;;);', { timeout: 1 }); } catch {}`;

(async () => {
  const codes = new Set();
  for (let i = 0; i < 20; i++) {
    const worker = new Worker(source, { eval: true });
    await once(worker, 'message');
    codes.add(await worker.terminate());
  }
  console.log(codes);
})();
