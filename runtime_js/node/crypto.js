// node:crypto. Each part loads when one of its functions is first called, so that importing every
// name, as an ES module does, costs little.
'use strict';

const { binding } = require('../bootstrap/builtins.js');
const { absentMembers } = require('../internal/absent.js');
const { bytesOf } = require('../internal/buffer/core.js');
const { BINARY_TYPES, isBinary } = require('../internal/crypto/bytes.js');
const { constants } = require('../internal/crypto/constants.js');
const { getHashes } = require('../internal/crypto/digests.js');
const { Hash, hash, Hmac } = require('../internal/crypto/hash.js');
const random = require('../internal/crypto/random.js');
const { codedError, invalidArgType, unsupported } = require('../internal/errors.js');
const { defineLazy } = require('../internal/lazy.js');

/**
 * Functions that load their part when they are called.
 * @param {() => any} load
 * @param {string} names
 * @returns {Record<string, Function>}
 */
function functionsOf(load, names) {
  /** @param {string} name */
  function forward(name) {
    /** @type {Function | undefined} */
    let loaded;
    /** @param {...unknown} args */
    const call = (...args) => {
      loaded ??= load()[name];
      return /** @type {Function} */ (loaded)(...args);
    };
    return Object.defineProperty(call, 'name', { value: name });
  }
  return Object.fromEntries(names.split(' ').map((name) => [name, forward(name)]));
}

/** @param {any} Class Old programs call it without `new`. */
function withOptionalNew(Class) {
  return new Proxy(Class, { apply: (_target, _receiver, args) => new Class(...args) });
}

/**
 * @param {unknown} first
 * @param {unknown} second
 */
function timingSafeEqual(first, second) {
  if (!isBinary(first)) throw invalidArgType('buf1', BINARY_TYPES, first);
  if (!isBinary(second)) throw invalidArgType('buf2', BINARY_TYPES, second);
  if (first.byteLength !== second.byteLength) {
    throw codedError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
  }
  return binding('crypto').timingSafeEqual(bytesOf(first), bytesOf(second));
}

/** @param {unknown} enabled */
function setFips(enabled) {
  if (enabled) throw unsupported('FIPS mode');
}

const crypto = {
  /** @param {unknown} algorithm @param {unknown} [options] */
  createHash: (algorithm, options) => new Hash(algorithm, options),
  /** @param {unknown} algorithm @param {unknown} key @param {unknown} [options] */
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getHashes,
  hash,
  Hash: withOptionalNew(Hash),
  Hmac: withOptionalNew(Hmac),
  ...random,
  ...functionsOf(() => require('../internal/crypto/kdf.js'), 'hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync'),
  ...functionsOf(() => require('../internal/crypto/key_object.js'), 'createSecretKey'),
  timingSafeEqual,
  getFips: () => 0,
  setFips,
  secureHeapUsed: () => ({ total: 0, used: 0, utilization: Number.NaN, min: 2 }),
  constants,
  ...absentMembers(
    'crypto',
    'argon2 argon2Sync checkPrime checkPrimeSync createCipheriv createDecipheriv createDiffieHellman createDiffieHellmanGroup createECDH createMac createPrivateKey createPublicKey createSign createVerify diffieHellman generatePrime generatePrimeSync getCiphers getCipherInfo getCurves getDiffieHellman getMacs parsePKCS12 generateKeyPair generateKeyPairSync generateKey generateKeySync privateDecrypt privateEncrypt publicDecrypt publicEncrypt sign setEngine verify encapsulate decapsulate Certificate Cipheriv Decipheriv DiffieHellman DiffieHellmanGroup ECDH Sign Verify X509Certificate',
  ),
};

defineLazy(crypto, 'KeyObject', () => require('../internal/crypto/key_object.js').KeyObject);
defineLazy(crypto, 'webcrypto', () => require('../web/crypto.js').crypto);
defineLazy(crypto, 'subtle', () => require('../web/crypto.js').crypto.subtle);
Object.defineProperty(crypto, 'fips', { get: crypto.getFips, set: setFips, configurable: true });
for (const alias of ['prng', 'pseudoRandomBytes', 'rng']) defineLazy(crypto, alias, () => random.randomBytes, false);

module.exports = crypto;
