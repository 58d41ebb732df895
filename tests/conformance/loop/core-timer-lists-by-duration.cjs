// All due timers of one duration run together, even past an earlier deadline in another list.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setTimeout(() => console.log('10 ms, earliest deadline'), 10);
setTimeout(() => console.log('20 ms, middle deadline'), 20);
block(30);
setTimeout(() => console.log('10 ms, latest deadline'), 10);
block(20);
