// An unreported rejection becomes an uncaught exception with origin unhandledRejection, then exit code 1.
process.on('uncaughtExceptionMonitor', (error, origin) => console.log(`monitor ${error.code} from ${origin}`));
process.on('beforeExit', () => console.log('WRONG: beforeExit'));
process.on('exit', (code) => console.log(`exit event ${code}`));
setImmediate(() => console.log('WRONG: immediate'));
Promise.reject('not an error object');
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
