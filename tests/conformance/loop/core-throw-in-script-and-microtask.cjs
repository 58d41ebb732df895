// Handled throws in the main script and in queueMicrotask are reported at once and the drain goes on.
process.on('uncaughtException', (error, origin) => console.log(`handler: ${error.message} (${origin})`));
setImmediate(() => console.log('immediate'));
queueMicrotask(() => {
  process.nextTick(() => console.log('tick of microtask 1'));
  throw new Error('microtask 1');
});
queueMicrotask(() => console.log('microtask 2'));
process.nextTick(() => console.log('tick of the script'));
throw new Error('script');
