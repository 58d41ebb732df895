import { EventEmitter, getEventListeners, on, once } from 'node:events';

const emitter = new EventEmitter();
emitter.pause = () => console.log('paused');
emitter.resume = () => console.log('resumed');
const values = on(emitter, 'value', { close: ['done'], highWaterMark: 2 });
for (const value of [1, 2, 3]) emitter.emit('value', value, 'extra');
console.log(await values.next(), await values.next(), await values.next());
emitter.emit('done');
console.log(await values.next(), emitter.eventNames());

const controller = new AbortController();
controller.signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
const waiting = once(emitter, 'never', { signal: controller.signal });
controller.abort('enough');
await waiting.catch((error) => console.log(error.name, error.cause));
console.log(emitter.eventNames(), getEventListeners(controller.signal, 'abort').length);
