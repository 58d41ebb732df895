// A notified Atomics.waitAsync settles in poll; a waiting one does not keep the loop alive.
const cells = new Int32Array(new SharedArrayBuffer(8));
Atomics.waitAsync(cells, 0, 0).value.then((result) => console.log(`notified waiter: ${result}`));
Atomics.waitAsync(cells, 1, 0, 60000).value.then(() => console.log('WRONG: distant timeout'));
setImmediate(() => console.log('immediate'));
console.log(`woken: ${Atomics.notify(cells, 0)}`);
queueMicrotask(() => queueMicrotask(() => console.log('nested microtask')));
process.on('exit', () => console.log('exit event'));
