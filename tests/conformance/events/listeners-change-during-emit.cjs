const EventEmitter = require('node:events');

const emitter = new EventEmitter();
const second = () => console.log('second');
emitter.on('removeListener', (name) => console.log('removed from', name));
emitter.once('ping', () => {
  console.log('first');
  emitter.off('ping', second);
  emitter.on('ping', () => console.log('appended'));
  emitter.prependListener('ping', () => console.log('prepended'));
});
emitter.on('ping', second);
emitter.emit('ping');
emitter.emit('ping');
emitter.removeAllListeners();
console.log(emitter.eventNames(), emitter._eventsCount, emitter.emit('ping'));

const mixin = Object.assign({}, EventEmitter.prototype);
EventEmitter.call(mixin);
mixin.on('hello', console.log).emit('hello', 'from a mixin');
