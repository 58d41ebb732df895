const bytes = Buffer.alloc(8);
const values = {
  Int8: -2,
  UInt16LE: 513,
  Int16BE: -513,
  UInt32BE: 2 ** 32 - 2,
  Int32LE: -7,
  FloatBE: 1.5,
  DoubleLE: Math.PI,
  BigInt64BE: -3n,
  BigUInt64LE: 2n ** 63n,
};
for (const [kind, value] of Object.entries(values)) {
  console.log(kind, bytes.fill(0)[`write${kind}`](value), bytes, bytes[`read${kind}`]());
}
for (let width = 1; width <= 6; width++) {
  bytes.fill(0).writeIntBE(-(2 ** (width * 8 - 1)) + 1, 1, width);
  console.log(bytes, bytes.readIntBE(1, width), bytes.readUIntLE(1, width));
}
for (const attempt of [
  () => bytes.writeUInt8(256),
  () => bytes.writeIntLE(2 ** 47, 0, 6),
  () => bytes.readDoubleBE(1),
  () => bytes.writeBigUInt64BE(-1n),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code, error.message);
  }
}

const haystack = Buffer.from('one two one two');
console.log(
  haystack.indexOf('two', 5),
  haystack.lastIndexOf('one', -8),
  haystack.indexOf(0x20, 0, 3),
  haystack.includes(''),
);
// The bytes of "a" also stand at offset 1, across two code units.
console.log(Buffer.from('\u6100\u0100a', 'utf16le').indexOf('a', 'utf16le'));
