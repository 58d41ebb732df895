// beforeExit repeats only when its listener gives the loop work; ticks and microtasks do not count.
let round = 0;
process.exitCode = 5;
process.on('beforeExit', (code) => {
  console.log(`beforeExit ${++round} with code ${code}`);
  if (round === 1) setTimeout(() => console.log('timer'), 1);
  if (round === 2) setImmediate(() => console.log('immediate'));
  if (round === 3) {
    queueMicrotask(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
  }
});
process.on('exit', (code) => console.log(`exit event ${code}`));
