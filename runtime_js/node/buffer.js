'use strict';

const { MAX_LENGTH } = require('../internal/buffer/base.js');
const { Buffer } = require('../internal/buffer/buffer.js');
const { byteMethods } = require('../internal/buffer/bytes.js');
const { numberMethods } = require('../internal/buffer/numbers.js');
const { searchMethods } = require('../internal/buffer/search.js');
const { textMethods } = require('../internal/buffer/text.js');
const { defineLazy } = require('../internal/lazy.js');
const { validateNumber } = require('../internal/validators.js');

/** V8's limit on 64-bit machines. */
const MAX_STRING_LENGTH = 2 ** 29 - 24;

let inspectMaxBytes = 50;

/** @this {Uint8Array} @param {number} _depth @param {object} [options] */
function inspect(_depth, options) {
  return require('../internal/buffer/inspect.js').inspectBuffer(this, inspectMaxBytes, options);
}

/** @this {Uint8Array} */
function toJSON() {
  const data = new Array(this.length);
  for (let index = 0; index < data.length; index++) data[index] = this[index];
  return { type: 'Buffer', data };
}

Object.assign(Buffer.prototype, numberMethods, textMethods, byteMethods, searchMethods, {
  inspect,
  toJSON,
  toLocaleString: textMethods.toString,
  [Symbol.for('nodejs.util.inspect.custom')]: inspect,
});

for (const [oldName, name] of Object.entries({ parent: 'buffer', offset: 'byteOffset' })) {
  Object.defineProperty(Buffer.prototype, oldName, {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this[name] : undefined;
    },
  });
}

exports.Buffer = Buffer;
exports.kMaxLength = MAX_LENGTH;
exports.kStringMaxLength = MAX_STRING_LENGTH;

Object.defineProperties(exports, {
  constants: { value: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }), enumerable: true },
  INSPECT_MAX_BYTES: {
    enumerable: true,
    configurable: true,
    get: () => inspectMaxBytes,
    set(value) {
      validateNumber(value, 'INSPECT_MAX_BYTES', 0);
      inspectMaxBytes = value;
    },
  },
});

for (const name of /** @type {const} */ (['transcode', 'isUtf8', 'isAscii', 'btoa', 'atob'])) {
  defineLazy(exports, name, () => require('../internal/buffer/conversions.js')[name]);
}
for (const name of /** @type {const} */ (['Blob', 'File', 'resolveObjectURL'])) {
  defineLazy(exports, name, () => require('../web/blob.js')[name]);
}
