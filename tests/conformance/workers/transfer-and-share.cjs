// Buffers and ports move, shared memory is shared, and what cannot be cloned is refused.
const { MessageChannel, Worker, receiveMessageOnPort } = require('node:worker_threads');

const moved = new Uint8Array([1, 2, 3]);
const shared = new Int32Array(new SharedArrayBuffer(4));
const { port1, port2 } = new MessageChannel();
const source = `
  const { moved, shared, port } = require('worker_threads').workerData;
  Atomics.store(shared, 0, 7);
  port.postMessage(moved.reverse());`;
const worker = new Worker(source, {
  eval: true,
  workerData: { moved, shared, port: port2 },
  transferList: [moved.buffer, port2],
});
console.log('left behind:', moved.length);
worker.on('exit', () => console.log(shared[0]));
port1.once('message', (bytes) => process.on('exit', () => console.log(bytes)));

const local = new MessageChannel();
for (const value of [() => {}, Symbol('s'), local.port2, new WeakMap()]) {
  try {
    local.port1.postMessage(value);
  } catch (error) {
    console.log(error.name, error.message);
  }
}
const cyclic = { date: new Date(0), pattern: /a/g, set: new Set([1]) };
cyclic.self = cyclic;
local.port1.postMessage(cyclic);
console.log(receiveMessageOnPort(local.port2), receiveMessageOnPort(local.port2));
