// Each encoding round-trips, and forgives the same damage as in Node.
const text = 'añ€😀';
for (const encoding of ['utf8', 'utf16le', 'latin1', 'ascii', 'base64', 'base64url', 'hex']) {
  const shown = Buffer.from(text).toString(encoding);
  console.log(encoding, JSON.stringify(shown), Buffer.from(shown, encoding), Buffer.byteLength(shown, encoding));
}
for (const digits of ['aGk', 'a G\nk=', 'aGk=aGk=', '-_+/', 'a']) console.log(Buffer.from(digits, 'base64'));
for (const digits of ['6869zz21', '686', 'g0']) console.log(Buffer.from(digits, 'hex'));

const small = Buffer.alloc(5, '.');
console.log(small.write('a€€'), small.toString(), Buffer.from('\ud800'));

const large = Buffer.alloc(3 << 20, 'tinynode');
for (const encoding of ['utf8', 'base64', 'hex'])
  console.log(Buffer.from(large.toString(encoding), encoding).equals(large));

const { isAscii, isUtf8, transcode } = require('node:buffer');
console.log(isUtf8(Buffer.from(text)), isUtf8(Buffer.of(0xc0, 0x80)), isAscii(Buffer.from(text)));
console.log(transcode(Buffer.from(text), 'utf8', 'latin1'), btoa('ñ'), atob(' 8Q == '));
for (const bad of ['a', 'a*bc', 'ab=']) {
  try {
    atob(bad);
  } catch (error) {
    console.log(error.name, error.message);
  }
}
