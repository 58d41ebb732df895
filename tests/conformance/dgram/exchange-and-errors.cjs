const dgram = require('node:dgram');
const { once } = require('node:events');

function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

async function main() {
  const server = dgram.createSocket('udp4');
  attempt(() => server.address());
  attempt(() => server.getRecvBufferSize());
  const { port } = server.bindSync({ address: '127.0.0.1' });
  attempt(() => server.bind());
  attempt(() => server.setTTL(0));
  attempt(() => server.send('abc', 2, 5, port, '127.0.0.1'));

  const client = dgram.createSocket('udp4').bind(0, '127.0.0.1');
  // More than one turn of the loop reads.
  for (let count = 0; count < 50; count++) client.send([`${count}`, Buffer.from('!')], port);
  const texts = [];
  await new Promise((resolve) => server.on('message', (bytes) => texts.push(`${bytes}`) === 50 && resolve()));
  console.log(texts.join(''));

  client.connectSync(port);
  client.send('');
  const [empty, sender] = await once(server, 'message');
  console.log(empty, sender.size, sender.family, sender.port === client.address().port);
  console.log((await new Promise((resolve) => client.send(Buffer.alloc(70_000), resolve))).code);

  server.close();
  client.send('nobody is there');
  console.log((await once(client, 'error'))[0].message);
  client.close();
  attempt(() => client.close());
}
main();
