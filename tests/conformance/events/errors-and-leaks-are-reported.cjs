const EventEmitter = require('node:events');

try {
  new EventEmitter().on(EventEmitter.errorMonitor, (value) => console.log('monitor', value)).emit('error', { a: 1 });
} catch (error) {
  console.log(error.code, error.message, error.context);
}

new EventEmitter({ captureRejections: true })
  .on('job', () => Promise.reject(new Error('rejected')))
  .on('error', (error) => console.log('captured', error.message))
  .emit('job');

process.on('warning', ({ name, type, count }) => console.log(name, type, count));
const crowded = new EventEmitter().setMaxListeners(1);
for (let count = 0; count < 4; count++) crowded.prependListener('data', () => {});
