// Rejections are reported when both queues are empty; a later catch emits rejectionHandled.
process.on('unhandledRejection', (reason) => console.log(`unhandledRejection ${reason}`));
process.on('rejectionHandled', (promise) => console.log(`rejectionHandled ${promise === late ? 'late' : 'other'}`));
const saved = Promise.reject('saved');
const late = Promise.reject('late');
Promise.reject('never');
queueMicrotask(() =>
  process.nextTick(() =>
    queueMicrotask(() => {
      saved.catch(() => console.log('caught within the drain'));
    }),
  ),
);
setImmediate(() => {
  console.log('immediate 1');
  late.catch(() => console.log('caught late'));
});
setImmediate(() => console.log('immediate 2'));
