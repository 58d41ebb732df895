// A worker gets its data, answers in order, prints through its parent and ends with its own code.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename, {
    workerData: new Map([['start', 40n]]),
    argv: [1],
    env: { ONLY: 'this' },
    stdout: true,
  });
  const printed = worker.stdout.setEncoding('utf8').toArray();
  worker.on('online', () => console.log('online'));
  worker.on('message', (message) => console.log(message));
  worker.on('exit', async (code) => console.log('exit', code, worker.threadId, (await printed).join('')));
  worker.postMessage(2n);
} else {
  parentPort.once('message', (step) => {
    parentPort.postMessage([workerData.get('start') + step, process.argv.slice(2), { ...process.env }]);
    console.log('first');
    console.log('second');
    process.exit(3);
  });
}
