import { AsyncLocalStorage } from 'node:async_hooks';
import { hasSubscribers, tracingChannel } from 'node:diagnostics_channel';

const storage = new AsyncLocalStorage();
const tracing = tracingChannel('job');
const events = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
const handlers = Object.fromEntries(
  events.map((event) => [event, (context) => console.log(event, context, storage.getStore())]),
);
tracing.subscribe(handlers);
tracing.start.bindStore(storage, ({ id }) => `span ${id}`);

tracing.traceSync(() => 'sync', { id: 1 });
await tracing.tracePromise(() => Promise.reject('failed'), { id: 2 }).catch(console.log);
await new Promise((resolve) =>
  tracing.traceCallback((callback) => callback(null, 'called'), 0, { id: 3 }, null, resolve),
);
console.log(tracing.unsubscribe(handlers), tracing.start.unbindStore(storage), hasSubscribers('tracing:job:start'));
