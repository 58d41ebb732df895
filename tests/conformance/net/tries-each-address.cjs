// A name with several addresses is tried in turn, and the failures are reported together.
const { once } = require('node:events');
const net = require('node:net');

const lookup = (_host, _options, callback) =>
  callback(null, [
    { address: '::1', family: 6 },
    { address: '::1', family: 6 },
    { address: '127.0.0.1', family: 4 },
  ]);

function connect(options) {
  const socket = net.connect({ host: 'localhost', lookup, ...options });
  socket.on('connectionAttempt', (address, _port, family) => console.log('attempt', address, family));
  socket.on('connectionAttemptFailed', (address) => console.log('failed', address));
  return socket;
}

async function main() {
  const server = net.createServer((socket) => socket.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  const socket = connect({ port }).resume();
  await once(socket, 'connect');
  console.log(socket.remoteAddress, socket.remoteFamily, socket.autoSelectFamilyAttemptedAddresses.length);
  await once(server.close(), 'close');

  const [refused] = await once(connect({ port }), 'error');
  console.log(refused.name, refused.errors.length, refused.errors[1].code, refused.errors[1].syscall);

  const blockList = new net.BlockList();
  blockList.addSubnet('127.0.0.0', 8);
  blockList.addAddress('::1', 'ipv6');
  const [blocked] = await once(connect({ port, blockList }), 'error');
  console.log(blocked.errors.map((error) => error.message));
}
main();
