const { Readable } = require('node:stream');

const bytes = new Readable({ read() {} });
for (const chunk of ['ab', 'cde', new Uint16Array([0x6766])]) bytes.push(chunk);
console.log(`${bytes.read(1)} ${bytes.read(3)}`, bytes.read(10), bytes.readableLength);
bytes.unshift('<');
bytes.push(null);
console.log(`${bytes.read(10)}`);

const text = new Readable({ read() {}, encoding: 'utf8' });
for (const byte of Buffer.from('é€')) text.push(Buffer.of(byte));
console.log(text.readableLength, text.read());
text.on('error', (error) => console.log(error.code)).push(5);
