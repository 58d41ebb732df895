// Out-of-range and ill-typed Buffer arguments throw or clamp, and never touch bytes outside the view.
const whole = Buffer.alloc(48, 0xee);
const b = whole.subarray(16, 32);
const NUMBERS = [-1, 15, 16, 17, NaN, Infinity, -Infinity, 2 ** 31, 2 ** 53];
const row = (name, values, fn) =>
  console.log(
    `${name}:`,
    values
      .map((v) => {
        b.write('abcdefghijklmnop');
        try {
          return String(fn(v));
        } catch (e) {
          return e.code ?? e.name;
        }
      })
      .join(' '),
  );

row('alloc', [-1, NaN, Infinity, 2 ** 53, '8', null, 1n], (v) => Buffer.alloc(v).length);
row('from', [undefined, null, 5, {}, Symbol(), { length: -1 }], (v) => Buffer.from(v).length);
row('view offset', [-1, 9, NaN, 2 ** 32], (v) => Buffer.from(new ArrayBuffer(8), v).length);
row('readUInt32LE', [...NUMBERS, 1.5, '0'], (v) => b.readUInt32LE(v));
row('writeDoubleBE', NUMBERS, (v) => b.writeDoubleBE(1, v));
row('byte count', [0, 7, -1, NaN], (v) => b.readIntBE(0, v));
row('write offset', NUMBERS, (v) => b.write('xyz', v));
row('write split character', ['utf8', 'utf16le', 'latin1'], (v) => b.write('\u{1f600}\u{1f600}', 15, v));
row('write junk', ['hex', 'base64', 'nope'], (v) => b.write('ff'.repeat(40) + '!', 10, v));
row('toString start', NUMBERS, (v) => b.toString('hex', v).length);
row('toString end', NUMBERS, (v) => b.toString('utf8', 4, v).length);
row('fill end', NUMBERS, (v) => b.fill(1, 0, v).filter((x) => x === 1).length);
row('fill value', [Buffer.alloc(0), 'zz'], (v) => b.fill(v, 0, 16, 'hex').length);
row('copy target start', [-1, 15, 16, 17, NaN, 2 ** 31], (v) => Buffer.alloc(64).copy(b, v));
row('copy source start', [-1, 15, 16, 17, NaN, 2 ** 31], (v) => b.copy(Buffer.alloc(64), 0, v));
row('copy overlapping', [1, 8], (v) => (b.copy(b, v), b));
row('indexOf', NUMBERS, (v) => b.indexOf('p', v));
row('lastIndexOf', NUMBERS, (v) => b.lastIndexOf('a', v));
row('compare', NUMBERS, (v) => b.compare(b, 0, v));
row('concat', [null, 'ab', [1], [b, 'x']], (v) => Buffer.concat(v).length);
row('swap', ['swap16', 'swap32', 'swap64'], (v) => b.subarray(1)[v]());
row('unaligned utf16', [1, 3], (v) => b.subarray(v).toString('utf16le').length);
console.log(
  'neighbours intact',
  whole.every((x, i) => (i >= 16 && i < 32) || x === 0xee),
);
