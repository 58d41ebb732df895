// An interval rejoins its list after its callback, so behind a same-duration timer that the callback set.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
let runs = 0;
const interval = setInterval(() => {
  console.log(`interval ${++runs}`);
  if (runs === 2) return clearInterval(interval);
  block(20);
  setTimeout(() => console.log('timer with the same duration and a later deadline'), 10);
}, 10);
