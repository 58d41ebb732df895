// Timers that are already due run once before the first iteration, so ahead of any immediate.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('overdue timer'), 1);
block(10);
