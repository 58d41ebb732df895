const { Writable } = require('node:stream');

const report = (name) => (error) => console.log(name, error?.code ?? error?.message ?? error);
const batching = new Writable({
  construct: (callback) => setImmediate(callback),
  writev(writes, callback) {
    console.log(
      writes.map(({ chunk }) => `${chunk}`),
      writes.allBuffers,
    );
    callback();
  },
});
batching.write('a', report('a'));
batching.write('b');
batching.end('c', report('end'));

const failing = new Writable({ write: (_chunk, _encoding, callback) => callback(new Error('full')) });
failing.on('error', report('error')).on('close', () => failing.write('late', report('late')));
failing.write('first', report('first'));
failing.write('second', report('second'));
failing.end(report('failed end'));
