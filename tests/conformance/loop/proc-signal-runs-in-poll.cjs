// A signal listener runs in poll, once per signal, and does not keep the loop alive.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
process.on('SIGUSR2', (name, number) => {
  console.log(`listener: ${name}, number is a ${typeof number}`);
  process.nextTick(() => console.log('  tick'));
});
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('overdue timer'), 1);
process.kill(process.pid, 'SIGUSR2');
block(30);
process.kill(process.pid, 'SIGUSR2');
block(30);
console.log('script end');
