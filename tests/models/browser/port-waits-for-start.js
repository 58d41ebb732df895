const { port1, port2 } = new MessageChannel();
port1.addEventListener('message', () => console.log('message'));
port2.postMessage(1);
setTimeout(() => {
  console.log('start');
  port1.start();
}, 20);
