const { fork } = require('node:child_process');
const { on, once } = require('node:events');
const net = require('node:net');

async function talk(serialization) {
  const child = fork(`${__dirname}/fixtures/echo.cjs`, { serialization });
  const replies = on(child, 'message');
  const values = ['é\n', null, { bytes: Buffer.from('hi'), map: new Map([[1, 2]]) }, '😀'.repeat(300_000), 5];
  for (const value of values) child.send(value);
  for (const value of values) {
    const [reply] = (await replies.next()).value;
    console.log(reply?.length > 100 ? reply === value : reply);
  }

  const server = net.createServer((socket) => child.send('a socket', socket)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const clients = [1, 2, 3].map(() => net.connect(server.address().port, '127.0.0.1').toArray());
  console.log((await Promise.all(clients)).map(String));
  await once(server.close(), 'close');

  child.disconnect();
  console.log(child.connected, await once(child, 'exit'));
  child.send('too late', (error) => console.log(error.code));
}

talk('json').then(() => talk('advanced'));
