// A due timer or queued immediate can be cancelled up to its turn, by object or by timer id.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setTimeout(() => {
  console.log('timer 1');
  clearInterval(second);
  process.nextTick(() => clearTimeout(thirdId));
}, 1);
const second = setTimeout(() => console.log('WRONG: timer 2'), 1);
const thirdId = Number(setTimeout(() => console.log('WRONG: timer 3'), 1));
setTimeout(() => console.log('timer 4'), 1);
setImmediate(() => {
  console.log('immediate 1');
  queueMicrotask(() => clearImmediate(doomed));
});
const doomed = setImmediate(() => console.log('WRONG: immediate 2'));
setImmediate(() => console.log('immediate 3'));
block(10);
