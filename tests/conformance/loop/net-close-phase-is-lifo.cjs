// Socket close events come after check and before timers, last destroyed first, with a drain after each.
const net = require('node:net');
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
const names = ['a', 'b', 'c'];
const clients = [];
let waiting = names.length * 2;
const server = net.createServer((peer) => {
  peer.on('error', () => {}).resume();
  ready();
});
server.listen(0, '127.0.0.1', () => {
  for (const name of names) {
    clients.push(
      net.connect(server.address().port, '127.0.0.1', ready).on('close', () => {
        console.log(`close ${name}`);
        process.nextTick(() => console.log(`  tick of close ${name}`));
      }),
    );
  }
});
function ready() {
  if (--waiting > 0) return;
  server.close();
  for (const client of clients) client.destroy();
  setTimeout(() => console.log('overdue timer'), 1);
  setImmediate(() => console.log('immediate'));
  block(10);
}
