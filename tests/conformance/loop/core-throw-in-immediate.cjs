// After a handled throw in an immediate, the batch resumes at once; the thrower's ticks run one callback late.
process.on('uncaughtException', (error) => console.log(`handler: ${error.message}`));
setImmediate(() => {
  process.nextTick(() => console.log('tick of immediate 1'));
  setImmediate(() => console.log('immediate of the next iteration'));
  throw new Error('immediate 1');
});
setImmediate(() => console.log('immediate 2'));
setImmediate(() => console.log('immediate 3'));
