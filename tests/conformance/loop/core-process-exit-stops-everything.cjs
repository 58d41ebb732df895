// process.exit runs the exit listeners and nothing else: no finally block, queue or beforeExit.
process.on('beforeExit', () => console.log('WRONG: beforeExit'));
process.on('exit', (code) => {
  console.log(`exit event ${code}`);
  queueMicrotask(() => console.log('WRONG: microtask of the listener'));
});
setImmediate(() => {
  process.nextTick(() => console.log('WRONG: tick'));
  queueMicrotask(() => console.log('WRONG: microtask'));
  try {
    process.exit(3);
  } finally {
    console.log('WRONG: finally');
  }
});
setImmediate(() => console.log('WRONG: next immediate'));
