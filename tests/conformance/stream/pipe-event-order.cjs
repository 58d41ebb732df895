const { Readable, Transform, Writable } = require('node:stream');

function watched(name, stream) {
  for (const event of ['pause', 'resume', 'drain', 'end', 'prefinish', 'finish', 'unpipe', 'close']) {
    stream.on(event, () => console.log(name, event));
  }
  return stream;
}

const words = ['one', 'two', 'three', null];
const source = new Readable({ highWaterMark: 4, read: () => source.push(words.shift()) });
const upper = new Transform({
  highWaterMark: 4,
  transform: (chunk, _, callback) => callback(null, `${chunk}`.toUpperCase()),
  flush: (callback) => callback(null, '!'),
});
const sink = new Writable({
  highWaterMark: 4,
  write(chunk, _, callback) {
    console.log(`write ${chunk}`);
    setImmediate(callback);
  },
});
watched('source', source).pipe(watched('upper', upper)).pipe(watched('sink', sink));
