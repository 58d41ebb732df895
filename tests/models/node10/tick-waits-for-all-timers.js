const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setTimeout(() => {
  console.log('timer 1');
  process.nextTick(() => console.log('tick'));
}, 1);
setTimeout(() => console.log('timer 2'), 1);
block(10);
