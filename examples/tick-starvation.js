const limit = Number(process.argv[2] ?? 1000);
let ticks = 0;

function again() {
  if (++ticks < limit) process.nextTick(again);
}

setTimeout(() => console.log(`the timer waited for ${ticks} ticks`), 0);
Promise.resolve().then(() => console.log(`the promise waited for ${ticks} ticks`));
process.nextTick(again);
