import { once } from 'node:events';
import { setInterval, setTimeout } from 'node:timers/promises';

const controller = new AbortController();
const child = AbortSignal.any([controller.signal]);
const grandchild = AbortSignal.any([child, new AbortController().signal]);
grandchild.onabort = (event) => console.log('grandchild', event.isTrusted);
child.onabort = () => console.log('child');
controller.signal.onabort = () => console.log('source', child.aborted, grandchild.aborted);
controller.abort();
console.log(grandchild.reason.name, grandchild.reason.code, grandchild.reason instanceof DOMException);

const timeout = AbortSignal.any([AbortSignal.timeout(1)]);
await Promise.allSettled([setTimeout(60_000, null, { signal: timeout }), once(timeout, 'abort')]);
console.log(timeout.reason.name);

const remote = new AbortController();
try {
  for await (const beat of setInterval(1, 'beat', { signal: remote.signal })) remote.abort(beat);
} catch (error) {
  console.log(error.code, error.cause);
}
