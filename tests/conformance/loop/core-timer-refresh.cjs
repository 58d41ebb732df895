// refresh moves a timer to the back of its list, and re-arms one that has already fired.
let runs = 0;
const first = setTimeout(() => {
  console.log(`first, run ${++runs}`);
  if (runs === 1) first.refresh();
  if (runs === 2) setImmediate(() => first.refresh());
}, 5);
setTimeout(() => console.log('second'), 5);
console.log(`refresh returns the timer: ${first.refresh() === first}`);
