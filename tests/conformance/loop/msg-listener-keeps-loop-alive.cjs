// A port keeps the loop alive exactly while it has a message listener.
const { MessageChannel } = require('node:worker_threads');
const { port1, port2 } = new MessageChannel();
function onMessage(text) {
  console.log(`message: ${text}`);
  port2.off('message', onMessage);
  console.log(`hasRef after removing the listener: ${port2.hasRef()}`);
}
console.log(`hasRef at first: ${port2.hasRef()}`);
port2.on('message', onMessage);
console.log(`hasRef with a listener: ${port2.hasRef()}`);
setTimeout(() => port1.postMessage('sent by an unref timer'), 20).unref();
process.on('beforeExit', () => console.log('beforeExit'));
