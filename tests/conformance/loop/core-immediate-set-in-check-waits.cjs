// An immediate set during check waits for the next iteration, behind due timers.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setImmediate(() => {
  console.log('immediate 1');
  setImmediate(() => console.log('nested immediate'));
  process.nextTick(() => setImmediate(() => console.log('immediate set by a tick')));
  setTimeout(() => console.log('timer'), 1);
  block(10);
});
setImmediate(() => console.log('immediate 2'));
