// Ticks and microtasks drain after every single timer and immediate, not once per phase.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
const callback = (name) => () => {
  console.log(name);
  queueMicrotask(() => console.log(`  microtask of ${name}`));
  process.nextTick(() => console.log(`  tick of ${name}`));
};
setTimeout(callback('timer 1'), 1);
setTimeout(callback('timer 2'), 1);
setTimeout(callback('timer in another list'), 3);
setImmediate(callback('immediate 1'));
setImmediate(callback('immediate 2'));
block(15);
