// AbortSignal.timeout is an ordinary unref'd timer, and an abort listener does not ref it.
setTimeout(() => console.log('timer set before'), 10);
const signal = AbortSignal.timeout(10);
signal.addEventListener('abort', () => console.log(`abort: ${signal.reason.name}`));
setTimeout(() => console.log('timer set after'), 10);
AbortSignal.timeout(60000).addEventListener('abort', () => console.log('WRONG: distant abort'));
process.on('exit', () => console.log('exit event'));
