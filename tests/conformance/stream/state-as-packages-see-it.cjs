const { Duplex } = require('node:stream');

const READING = 'objectMode ended endEmitted reading sync needReadable destroyed closed emitClose pipesCount length';
const WRITING =
  'objectMode ending ended finished writing sync needDrain decodeStrings autoDestroy bufferedRequestCount';

function show(label, { _readableState: reading, _writableState: writing }) {
  const list = (state, names) => names.split(' ').map((name) => `${name}=${state[name]}`);
  console.log(label, ...list(reading, READING), JSON.stringify(reading.buffer), reading.pipes.length);
  console.log(label, ...list(writing, WRITING), writing.buffered.length, writing.getBuffer().length);
}

const duplex = new Duplex({
  readableObjectMode: true,
  decodeStrings: false,
  writableHighWaterMark: 2,
  read() {},
  write: (_chunk, _encoding, done) => setImmediate(done),
});
show('fresh', duplex);
duplex.push('a');
duplex.write('b');
duplex.write('c');
show('busy', duplex);
duplex.on('close', () => show('closed', duplex));
duplex.resume().end().push(null);

const edited = new Duplex({ read() {} });
edited._readableState.ended = true;
edited._readableState.emitClose = false;
edited._writableState.finished = true;
edited._readableState.buffer.push(Buffer.from('x'));
edited._readableState.length = 1;
console.log(edited.writableFinished, String(edited.read()));
show('edited', edited);
show('untouched', new Duplex());
