const { once } = require('node:events');
const fs = require('node:fs');
const { Worker } = require('node:worker_threads');

async function isOpenAfter(open, options) {
  const source = `const fs = require('fs');
    const port = require('worker_threads').parentPort.on('message', () => {});
    (async () => port.postMessage(${open}))();`;
  const worker = new Worker(source, { eval: true, ...options });
  const [fd] = await once(worker, 'message');
  await worker.terminate();
  try {
    return fs.fstatSync(fd).isCharacterDevice();
  } catch (error) {
    return error.code;
  }
}

(async () => {
  console.log(await isOpenAfter(`fs.openSync('/dev/null')`));
  console.log(await isOpenAfter(`fs.openSync('/dev/null')`, { trackUnmanagedFds: false }));
  console.log(
    await isOpenAfter(`(globalThis.kept = await fs.promises.open('/dev/null')).fd`, { trackUnmanagedFds: false }),
  );
})();
