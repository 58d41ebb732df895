const crypto = require('node:crypto');
const attempt = require('./fixtures/attempt.cjs');

const many = (make) => new Set(Array.from({ length: 500 }, make));
console.log(many(() => crypto.randomBytes(16).toString('hex')).size, [...many(() => crypto.randomInt(-2, 2))].sort());
const uuids = many(() => globalThis.crypto.randomUUID());
console.log(
  uuids.size,
  [...uuids].every((uuid) => /^\w{8}-\w{4}-4\w{3}-[89ab]\w{3}-\w{12}$/.test(uuid)),
);
console.log(crypto.randomFillSync(new BigUint64Array(4), 1, 2).map((value) => BigInt(value > 0n)));
console.log(crypto.getRandomValues(new BigInt64Array(100)).includes(0n), crypto.webcrypto === globalThis.crypto);

attempt('size', () => crypto.randomBytes(-1));
attempt('range', () => crypto.randomInt(3, 3));
attempt('past the end', () => crypto.randomFillSync(Buffer.alloc(4), 2, 3));
attempt('floats', () => crypto.getRandomValues(new Float32Array(1)));
attempt('quota', () => crypto.getRandomValues(new Uint8Array(65537)));

crypto.randomFill(Buffer.alloc(32), 16, (error, buffer) => {
  console.log(error, buffer.subarray(0, 16).some(Boolean), buffer.subarray(16).some(Boolean));
});
