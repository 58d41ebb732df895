// A drain empties the tick queue, then the microtask queue, and repeats; neither interrupts the other.
queueMicrotask(() => {
  console.log('microtask 1');
  process.nextTick(() => {
    console.log('tick from microtask 1');
    queueMicrotask(() => console.log('microtask of the second round'));
    process.nextTick(() => console.log('tick of the second round'));
  });
  queueMicrotask(() => console.log('microtask from microtask 1'));
});
process.nextTick(() => {
  console.log('tick 1');
  queueMicrotask(() => console.log('microtask from tick 1'));
  process.nextTick(() => console.log('tick from tick 1'));
});
process.nextTick((a, b) => console.log(`tick 2 with ${a} and ${b}`), 'x', 'y');
setImmediate(() => console.log('immediate'));
