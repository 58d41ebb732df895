// Both ends of one loopback connection, in one process.
'use strict';

const { once } = require('node:events');
const net = require('node:net');
const { costOf, reportChosen } = require('./measure.cjs');

/** @param {(client: net.Socket, peer: net.Socket) => Promise<number>} measure */
async function withConnection(measure) {
  const server = net.createServer({ noDelay: true }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect({ port: server.address().port, host: '127.0.0.1', noDelay: true });
  const [[peer]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
  const cost = await measure(client, peer);
  client.end();
  server.close();
  return cost;
}

/** @type {Parameters<typeof withConnection>[0]} */
function costOfRoundTrip(client, peer) {
  const message = Buffer.alloc(64);
  let onAnswer;
  peer.on('data', (bytes) => peer.write(bytes));
  client.on('data', () => onAnswer());
  return costOf(2000, (left, done) => {
    onAnswer = () => (left-- > 0 ? client.write(message) : done());
    onAnswer();
  });
}

/** @type {Parameters<typeof withConnection>[0]} */
async function costOfByte(client, peer) {
  const chunk = Buffer.alloc(64 * 1024);
  let onData;
  peer.on('data', (bytes) => onData(bytes.length));
  const costOfChunk = await costOf(1000, async (count, done) => {
    let missing = count * chunk.length;
    onData = (length) => {
      missing -= length;
      if (missing === 0) done();
    };
    for (let i = 0; i < count; i++) if (!client.write(chunk)) await once(client, 'drain');
  });
  return costOfChunk / chunk.length;
}

reportChosen({
  roundTrip: () => withConnection(costOfRoundTrip),
  byte: () => withConnection(costOfByte),
});
