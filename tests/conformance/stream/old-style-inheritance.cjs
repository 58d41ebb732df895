const stream = require('node:stream');
const { inherits } = require('node:util');

function Doubler() {
  stream.Transform.call(this, { objectMode: true });
}
inherits(Doubler, stream.Transform);
Doubler.prototype._transform = (value, _, callback) => callback(null, value * 2);

const legacy = new stream.Stream();
const doubler = legacy.pipe(new Doubler());
doubler.pipe(stream.PassThrough({ objectMode: true })).on('data', console.log);
console.log(doubler instanceof stream.Writable, doubler instanceof class extends stream.Writable {});
legacy.emit('data', 21);
legacy.emit('end');
console.log(doubler._writableState.ended, doubler._readableState.pipesCount);
