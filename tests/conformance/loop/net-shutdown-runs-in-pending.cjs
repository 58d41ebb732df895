// end() finishes in a pending run: right after poll if called there, else at the top of the next iteration.
const net = require('node:net');
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
const server = net.createServer((peer) => peer.resume());
const connect = (callback) => net.connect(server.address().port, '127.0.0.1', callback).resume();
function endAndTrace(socket, where, next) {
  console.log(`end() during ${where}`);
  let left = 3;
  const step = (label) => () => {
    console.log(`  ${label}`);
    if (--left === 0) next();
  };
  setImmediate(step('immediate'));
  setTimeout(step('overdue timer'), 1);
  socket.on('finish', step('finish')).end();
  queueMicrotask(() => console.log('  microtask'));
  block(10);
}
server.listen(0, '127.0.0.1', () => {
  const first = connect(() =>
    endAndTrace(first, 'poll', () => {
      const second = connect(() => setImmediate(() => endAndTrace(second, 'check', () => server.close())));
    }),
  );
});
