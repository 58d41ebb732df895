// Buffers that shrink, detach or overlap in the middle of a call touch no other memory.
const memory = new ArrayBuffer(256, { maxByteLength: 256 });
const shrinking = Buffer.from(memory).fill('x');
const shrinkTo = (size) => ({ valueOf: () => (memory.resize(size), 0) });
const target = Buffer.alloc(256);
console.log(shrinking.copy(target, shrinkTo(100)), target.indexOf(0));
console.log(shrinking.indexOf('x', shrinkTo(0)), shrinking.length, shrinking.toString('hex'));

const detached = Buffer.alloc(128, 1);
detached.buffer.transfer();
console.log(detached.toString(), detached.write('abc'), detached.copy(target), detached.equals(Buffer.alloc(0)));
console.log(JSON.stringify(new TextDecoder().decode(detached)), detached.indexOf(1), detached.swap16().length);

const overlapping = Buffer.from('abcdefgh');
overlapping.copy(overlapping, 2, 0, 5);
console.log(overlapping.toString(), overlapping.fill(overlapping.subarray(0, 3), 4).toString());

const pooled = Buffer.from('shared');
try {
  pooled.buffer.transfer();
} catch (error) {
  console.log(error.name, pooled.toString());
}
