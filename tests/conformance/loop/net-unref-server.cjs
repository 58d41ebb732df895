// An unref'd server still accepts while the loop is alive, but does not keep it alive.
const net = require('node:net');
const server = net.createServer((peer) => peer.end('hello'));
server.listen(0, '127.0.0.1', () => {
  server.unref();
  let text = '';
  net
    .connect(server.address().port, '127.0.0.1')
    .on('data', (chunk) => {
      text += chunk;
    })
    .on('close', () => console.log(`client got ${text}`));
});
process.on('beforeExit', () => console.log(`beforeExit, still listening: ${server.listening}`));
