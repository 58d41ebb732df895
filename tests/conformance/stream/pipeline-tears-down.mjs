import { PassThrough, Readable, Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';

function* counting() {
  try {
    for (let count = 0; ; count++) yield `${count}`;
  } finally {
    console.log('generator closed');
  }
}
const source = Readable.from(counting());
const middle = new PassThrough({ objectMode: true });
const sink = new Writable({ write: (chunk, _, callback) => callback(`${chunk}` === '3' && new Error('no threes')) });
await pipeline(source, middle, sink).catch((error) => console.log(error.message));
console.log(source.destroyed, middle.destroyed, sink.errored.message);

const controller = new AbortController();
const stalled = pipeline(new PassThrough(), new PassThrough(), { signal: controller.signal });
controller.abort('why');
await stalled.catch((error) => console.log(error.code, error.cause));
await finished(new PassThrough().destroy()).catch((error) => console.log(error.code));
console.log(await pipeline(['a', 'b'], (letters) => Array.fromAsync(letters)));
