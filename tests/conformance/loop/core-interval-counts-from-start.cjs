// An interval's next deadline counts from the start of its callback, and missed periods are not replayed.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
let runs = 0;
const interval = setInterval(() => {
  console.log(`interval ${++runs}`);
  setImmediate((run) => console.log(`immediate after ${run}`), runs);
  if (runs === 1) {
    block(50);
    setTimeout(() => console.log('1 ms timer set at the end of run 1'), 1);
    block(5);
  }
  if (runs === 3) clearInterval(interval);
}, 10);
