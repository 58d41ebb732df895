// An ES module body runs inside a microtask, so its microtasks beat its ticks; callbacks are as usual.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
process.nextTick(() => console.log('module: tick'));
Promise.resolve()
  .then(() => console.log('module: reaction'))
  .then(() => console.log('module: chained reaction'));
setImmediate(() => {
  Promise.resolve().then(() => console.log('immediate: reaction'));
  process.nextTick(() => console.log('immediate: tick'));
});
setTimeout(() => console.log('overdue timer'), 1);
block(10);
console.log('module: end');
