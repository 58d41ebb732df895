// A reserved port becomes a server, which another thread then takes over.
const net = require('node:net');
const { isMainThread, parentPort, Worker } = require('node:worker_threads');

if (isMainThread) {
  const bound = new net.BoundSocket({ host: '127.0.0.1' });
  const { port } = bound.address();
  const server = net.createServer().listen(bound, () => {
    console.log(server.address().port === port);
    new Worker(__filename).postMessage(server, [server]);
    console.log('still listening here', server.listening);
    net.connect(port, '127.0.0.1').on('data', (text) => console.log(`${text}`));
  });
  try {
    bound.close();
  } catch (error) {
    console.log(error.code, error.message);
  }
} else {
  parentPort.once('message', (server) => {
    server.once('connection', (socket) => socket.end('served by the worker', () => server.close()));
  });
}
