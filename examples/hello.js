// Each line waits in a different queue. The numbers give the order in which they print.
setTimeout(() => {
  console.log('4. a timer, in the timers phase');
  setImmediate(() => console.log('5. an immediate, in the check phase'));
}, 10);
Promise.resolve().then(() => console.log('3. a promise reaction, after the ticks'));
process.nextTick(() => console.log('2. a tick, as soon as the script returns'));
console.log('1. Hello from the main script');
