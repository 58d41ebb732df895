// KeyObject, and the secret kind of it.
'use strict';

const { codedError, invalidArgType } = require('../errors.js');
const { validateObject, validateOneOf } = require('../validators.js');
const { BINARY_TYPES, toBytes, toOutput } = require('./bytes.js');

/** @typedef {'secret' | 'public' | 'private'} KeyType */

/** Only this module's functions may construct keys. */
const permit = Symbol('permit');

/** @type {(value: unknown) => value is KeyObject} */
let isKeyObject;
/** @type {(key: KeyObject) => any} The bytes of a secret key, or the parts of any other. */
let materialOf;

class KeyObject {
  #type;
  #material;

  /**
   * @param {KeyType} type
   * @param {unknown} material
   * @param {symbol} [token]
   */
  constructor(type, material, token) {
    if (token !== permit) throw invalidArgType('handle', 'object', material);
    this.#type = type;
    this.#material = material;
  }

  get type() {
    return this.#type;
  }

  static {
    isKeyObject = (value) => typeof value === 'object' && value !== null && #type in value;
    materialOf = (key) => key.#material;
    Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });
  }
}

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return materialOf(this).length;
  }

  /** @param {any} [options] */
  export(options) {
    if (options !== undefined) {
      validateObject(options, 'options');
      validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    }
    if (options?.format === 'jwk') return { kty: 'oct', k: toOutput(materialOf(this), 'base64url') };
    return toOutput(materialOf(this));
  }
}

/**
 * @param {unknown} key
 * @param {unknown} [encoding]
 */
function createSecretKey(key, encoding) {
  return new SecretKeyObject('secret', new Uint8Array(toBytes(key, 'key', encoding)), permit);
}

/** @param {unknown} key */
function secretOf(key) {
  if (!isKeyObject(key)) throw invalidArgType('key', ['string', ...BINARY_TYPES, 'KeyObject', 'CryptoKey'], key);
  if (key.type === 'secret') return materialOf(key);
  throw codedError(
    TypeError,
    'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE',
    `Invalid key object type ${key.type}, expected secret.`,
  );
}

exports.createSecretKey = createSecretKey;
exports.isKeyObject = isKeyObject;
exports.KeyObject = KeyObject;
exports.secretOf = secretOf;
