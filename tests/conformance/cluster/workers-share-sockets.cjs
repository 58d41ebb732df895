const cluster = require('node:cluster');
const dgram = require('node:dgram');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const os = require('node:os');
const { spawnSync } = require('node:child_process');

const HOST = '127.0.0.1';

function work() {
  const { KIND, PLACE } = process.env;
  const name = `${cluster.worker.id}`;
  if (KIND === 'http') http.createServer((_, response) => response.end(name)).listen(0, HOST);
  if (KIND === 'path') net.createServer((socket) => socket.end('over a path')).listen(PLACE);
  if (KIND === 'udp') {
    const socket = dgram.createSocket('udp4').bind(0, HOST);
    socket.on('message', (message, { port }) => socket.send(message, port, HOST));
  }
  if (KIND === 'taken') {
    net
      .createServer()
      .listen(Number(PLACE), HOST)
      .on('error', ({ code }) => process.send(code, () => cluster.worker.disconnect()));
  }
  if (KIND === 'idle') process.send([cluster.isWorker, cluster.worker.state, process.env.NODE_UNIQUE_ID]);
}

async function start(env) {
  const [address] = await once(cluster.fork(env), 'listening');
  return address;
}

async function stopAll() {
  const workers = Object.values(cluster.workers);
  const exits = Promise.all(workers.map((worker) => once(worker, 'exit')));
  await new Promise((resolve) => cluster.disconnect(resolve));
  console.log(
    await exits,
    workers.map((worker) => worker.exitedAfterDisconnect),
    cluster.workers,
  );
}

const textOf = async (stream) => (await stream.toArray()).join('');

async function lead() {
  const [first, second] = await Promise.all([start({ KIND: 'http' }), start({ KIND: 'http' })]);
  console.log({ ...first, port: first.port === second.port });
  const names = new Set();
  // In turns, both workers soon answer. Otherwise the kernel chooses.
  const wanted = cluster.schedulingPolicy === cluster.SCHED_RR ? 2 : 1;
  for (let count = 0; count < 200 && names.size < wanted; count++) {
    const [response] = await once(http.get({ host: HOST, port: first.port, agent: false }), 'response');
    names.add(await textOf(response));
  }
  console.log('answered by', names.size);
  await stopAll();
  console.log((await once(net.connect(first.port, HOST), 'error'))[0].code);

  const path = `${os.tmpdir()}/cluster-${process.pid}.sock`;
  const { port, addressType } = await start({ KIND: 'path', PLACE: path });
  console.log(port, addressType, await textOf(net.connect(path)));
  const udp = await start({ KIND: 'udp' });
  const client = dgram.createSocket('udp4');
  client.send('echo', udp.port, HOST);
  console.log(udp.addressType, `${(await once(client, 'message'))[0]}`);
  client.close();
  await stopAll();
  console.log('file is left:', require('node:fs').existsSync(path));

  const holder = net.createServer().listen(0, HOST);
  await once(holder, 'listening');
  const refused = cluster.fork({ KIND: 'taken', PLACE: holder.address().port });
  console.log(await Promise.all([once(refused, 'message'), once(refused, 'exit')]), refused.exitedAfterDisconnect);
  holder.close();

  const idle = cluster.fork({ KIND: 'idle' });
  console.log((await once(cluster, 'message'))[1], idle.state, idle.isConnected(), idle.isDead());
  idle.kill();
  console.log(await once(idle, 'exit'), idle.exitedAfterDisconnect, idle.isDead());
}

if (cluster.isWorker) {
  work();
} else if (process.env.NODE_CLUSTER_SCHED_POLICY) {
  lead();
} else {
  for (const policy of ['rr', 'none']) {
    spawnSync(process.execPath, [__filename], {
      stdio: 'inherit',
      env: { ...process.env, NODE_CLUSTER_SCHED_POLICY: policy },
    });
  }
}
