// After a handled throw in a timer, the next due timer runs before the thrower's ticks and microtasks.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
process.on('uncaughtException', (error, origin) => console.log(`handler: ${error.message} (${origin})`));
setTimeout(() => {
  process.nextTick(() => console.log('tick of timer 1'));
  queueMicrotask(() => console.log('microtask of timer 1'));
  throw new Error('timer 1');
}, 1);
setTimeout(() => console.log('timer 2'), 1);
setTimeout(() => console.log('timer 3'), 1);
setImmediate(() => console.log('immediate'));
block(10);
