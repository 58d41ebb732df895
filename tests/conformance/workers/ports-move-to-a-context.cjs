const vm = require('node:vm');
const { moveMessagePortToContext } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
const context = vm.createContext({ log: console.log });
context.port = moveMessagePortToContext(port2, context);
vm.runInContext(
  `port.onmessageerror = ({ data }) => log(data.code);
   port.onmessage = ({ data, ports }) => {
     log(data.list instanceof Array, ports[0] === data.extra, data.extra instanceof Object);
     port.postMessage('answer');
   };
   port.start();`,
  context,
);
const extra = new MessageChannel().port1;
port1.postMessage(new Blob(['no such class in there']));
port1.postMessage({ list: [], extra }, [extra]);
port1.once('message', (answer) => {
  console.log(answer);
  process.exit();
});

for (const args of [
  [{}, context],
  [port1, {}],
]) {
  try {
    moveMessagePortToContext(...args);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
