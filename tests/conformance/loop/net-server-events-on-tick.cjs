// With no connections, a server's listening and close events are ticks and need no loop iteration.
const net = require('node:net');
const server = net.createServer();
setImmediate(() => console.log('immediate'));
queueMicrotask(() => console.log('microtask'));
server.listen(0, '127.0.0.1', () => {
  console.log('listening');
  server.close(() => console.log('server close'));
});
console.log('script end');
