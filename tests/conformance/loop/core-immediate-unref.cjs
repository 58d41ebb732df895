// An unref'd immediate runs in order if a check phase happens, but does not cause one.
setImmediate(() => console.log('unref immediate, loop alive')).unref();
const last = setImmediate(() => {
  console.log(`ref immediate, hasRef while running: ${last.hasRef()}`);
  setImmediate(() => console.log('WRONG: unref immediate, loop dead')).unref();
});
process.on('exit', () => console.log('exit event'));
