// After a natural exit event only microtasks still run, and a listener can change the exit code.
process.on('exit', (code) => {
  console.log(`listener 1 got ${code}`);
  process.nextTick(() => console.log('WRONG: tick'));
  setImmediate(() => console.log('WRONG: immediate'));
  setTimeout(() => console.log('WRONG: timer'), 0);
  Promise.resolve().then(() => console.log('reaction'));
  process.exitCode = 9;
});
process.on('exit', (code) => console.log(`listener 2 got ${code}`));
