// Workers that are terminated with a server, a connection and file reads in flight leave no descriptor open.
const { once } = require('node:events');
const { readdirSync } = require('node:fs');
const { Worker } = require('node:worker_threads');

const COUNT = Number(process.argv[2] ?? 20);
const BUSY = `
  const net = require('net');
  const server = net.createServer((socket) => socket.on('error', () => {}).pipe(socket)).listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1', () => require('worker_threads').parentPort.postMessage(0));
    client.on('error', () => {}).on('data', (data) => client.write(data)).write('ping');
  });
  (function stat() { require('fs').stat('/', stat); })();`;

async function cycle(waitForIo) {
  const worker = new Worker(BUSY, { eval: true });
  if (waitForIo) await once(worker, 'message');
  await worker.terminate();
}

async function main() {
  const descriptors = () => readdirSync('/proc/self/fd').length;
  await cycle(true);
  const before = descriptors();
  for (let index = 0; index < COUNT; index++) await cycle(index % 2 === 0);
  // A pool thread may hold its loop's waker for a moment longer.
  for (let tries = 0; descriptors() > before && tries < 1000; tries++) await new Promise((go) => setTimeout(go, 10));
  console.log('leaked descriptors:', Math.max(0, descriptors() - before));
}
main();
