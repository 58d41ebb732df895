// Wherever the bytes are cut, a decoder gives the same text.
const { StringDecoder } = require('node:string_decoder');

const bytes = Buffer.concat([Buffer.from('\ufeffa€😀'), Buffer.of(0xe2, 0x82, 0x41, 0xf0, 0x9f)]);
const atEveryCut = (decode) => [
  ...new Set(Array.from(bytes, (_, cut) => decode(bytes.subarray(0, cut), bytes.subarray(cut)))),
];

for (const encoding of ['utf8', 'utf16le', 'base64']) {
  const decoder = new StringDecoder(encoding);
  console.log(
    encoding,
    atEveryCut((head, tail) => escape(decoder.write(head) + decoder.end(tail))),
  );
}
for (const label of ['utf-8', 'utf-16be', 'latin1']) {
  const decoder = new TextDecoder(label);
  console.log(
    decoder.encoding,
    atEveryCut((head, tail) => escape(decoder.decode(head, { stream: true }) + decoder.decode(tail))),
  );
}
console.log(new TextDecoder('sjis').decode(Uint8Array.of(0x93, 0xfa, 0x96, 0x7b)));
for (const attempt of [() => new TextDecoder('utf-8', { fatal: true }).decode(bytes), () => new TextDecoder('utf-7')]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name, error.code);
  }
}
console.log(new TextEncoder().encodeInto('a😀b', new Uint8Array(4)), new TextEncoder().encode('é'));
