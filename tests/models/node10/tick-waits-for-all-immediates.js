setImmediate(() => {
  console.log('immediate 1');
  process.nextTick(() => console.log('tick'));
});
setImmediate(() => console.log('immediate 2'));
