// A timer set during a timers phase never runs in that phase, even if it is overdue by the end of it.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setTimeout(() => {
  console.log('first timer');
  setTimeout(() => console.log('nested timer'), 1);
  setImmediate(() => console.log('immediate'));
  block(10);
}, 1);
setTimeout(() => console.log('second timer'), 1);
block(10);
