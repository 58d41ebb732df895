// Strings and views arrive byte for byte, singly and corked, whether the kernel takes them or not.

const net = require('node:net');
const { crc32 } = require('node:zlib');

const parts = [
  ['héllo \ud800 😀', 'utf8'],
  ['caf\xe9\u0101', 'latin1'],
  ['abé', 'ascii'],
  ['00ff10', 'hex'],
  ['aGk=', 'base64'],
  ['😀', 'utf16le'],
  ['', 'utf8'],
  [Buffer.alloc(5000, 7)],
  [new Uint16Array([1, 2, 3])],
  ['é'.repeat(4_000_000), 'utf8'],
  [Buffer.alloc(3_000_000, 'xyz')],
];

const server = net.createServer(async (socket) => {
  const received = Buffer.concat(await socket.toArray());
  console.log(received.length, crc32(received), received.toString('hex', 0, 32));
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    for (const part of parts) client.write(...part);
    client.cork();
    for (let round = 0; round < 3000; round++) client.write(round % 2 ? `${round}` : Buffer.alloc(2100, round));
    for (const part of parts) client.write(...part);
    console.log('counted', client.bytesWritten);
    client.end();
  });
});
