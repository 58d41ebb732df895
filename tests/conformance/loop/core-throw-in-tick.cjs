// A handled throw in a tick abandons that drain; what is left runs after the next callback.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
process.on('uncaughtException', (error) => console.log(`handler: ${error.message}`));
process.nextTick(() => {
  throw new Error('tick 1');
});
process.nextTick(() => console.log('tick 2'));
queueMicrotask(() => console.log('microtask'));
setTimeout(() => console.log('timer 1'), 1);
setTimeout(() => console.log('timer 2'), 1);
setImmediate(() => console.log('immediate'));
block(10);
