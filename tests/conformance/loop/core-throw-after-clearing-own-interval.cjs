// An interval that clears itself removes its list, so after its throw the next list's timer runs before the drain.
const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
process.on('uncaughtException', () => console.log('handled'));
const interval = setInterval(() => {
  clearInterval(interval);
  process.nextTick(() => console.log('tick'));
  throw new Error('from the interval');
}, 1);
block(5);
setTimeout(() => console.log('timer of another duration'), 2);
block(10);
