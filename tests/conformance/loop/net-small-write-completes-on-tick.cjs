// A write that the kernel takes whole reports completion on the tick queue, not in a later phase.
const net = require('node:net');
const server = net.createServer((peer) => {
  peer.resume();
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    setImmediate(() => {
      console.log('immediate');
      client.end();
    });
    queueMicrotask(() => console.log('microtask'));
    process.nextTick(() => console.log('tick queued before the write'));
    const accepted = client.write('x', () => console.log('write callback'));
    process.nextTick(() => console.log('tick queued after the write'));
    console.log(`write returned ${accepted}, still queued: ${client.writableLength}`);
  });
  client.resume();
});
