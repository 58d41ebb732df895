// Making, importing and exporting the keys of Web Crypto.
'use strict';

const { binding } = require('../../bootstrap/builtins.js');
const { toBytes, toOutput } = require('../crypto/bytes.js');
const { findCurve } = require('../crypto/curves.js');
const { digestNamed } = require('../crypto/digests.js');
const { fromJwk, toJwk } = require('../crypto/jwk.js');
const { asymmetricMaterial, modulusBits, partsOf, secretMaterial, serialize } = require('../crypto/key_object.js');
const { ALGORITHMS, normalize } = require('./algorithms.js');
const { makeCryptoKey } = require('./crypto_key.js');
const { domError, toEnum, wrongType } = require('./idl.js');
const { onPool } = require('./operations.js');

const native = binding('crypto');

/** @typedef {import('../crypto/key_object.js').Material} Material */

const USAGES = ['encrypt', 'decrypt', 'sign', 'verify', 'deriveKey', 'deriveBits', 'wrapKey', 'unwrapKey'];
const PUBLIC_USAGES = ['encrypt', 'verify', 'wrapKey'];
const AES_LENGTHS = [128, 192, 256];
/** @type {Record<string, string>} */
const JWK_TYPES = { secret: 'oct', rsa: 'RSA', ec: 'EC', ed25519: 'OKP', x25519: 'OKP' };
/** @type {Record<string, string>} */
const JWK_PREFIXES = { HMAC: 'HS', 'RSASSA-PKCS1-v1_5': 'RS', 'RSA-PSS': 'PS', 'RSA-OAEP': 'RSA-OAEP-' };

/** @param {string} message @param {unknown} [cause] */
const dataError = (message, cause) => domError('DataError', message, cause);

/** @param {any} list */
function toUsages(list) {
  if (Object(list) !== list || !(Symbol.iterator in list))
    throw wrongType('keyUsages cannot be converted to sequence.');
  const given = Array.from(list, (usage) => toEnum(usage, 'KeyUsage', USAGES));
  return USAGES.filter((usage) => given.includes(usage));
}

/**
 * @param {string} name
 * @param {string} [type] Without one, either half of a pair.
 */
function usagesFor(name, type) {
  const { usages } = ALGORITHMS[name];
  if (type !== 'public' && type !== 'private') return usages;
  return usages.filter((usage) => PUBLIC_USAGES.includes(usage) === (type === 'public'));
}

/** @param {string} name @param {string[]} usages @param {string} [type] */
function checkUsages(name, usages, type) {
  const allowed = usagesFor(name, type);
  if (!usages.every((usage) => allowed.includes(usage)))
    throw domError('SyntaxError', `Unsupported key usage for ${name} key`);
}

/** @param {any} algorithm The curve that it names or implies. */
function curveOf({ name, namedCurve }) {
  if (namedCurve !== undefined && !/^P-(256|384|521)$/.test(namedCurve))
    throw domError('NotSupportedError', 'Unrecognized namedCurve');
  return findCurve(namedCurve ?? name);
}

/**
 * @param {any} algorithm
 * @returns {number | null} The bits in a new secret key. A key for deriving takes any number.
 */
function keyLength({ name, length, hash }) {
  if (name === 'HMAC') {
    if (length === 0) throw domError('OperationError', 'HmacKeyGenParams.length cannot be 0');
    const { size } = digestNamed(hash.name);
    return length ?? (hash.name.startsWith('SHA3') ? 1600 - size * 16 : size > 32 ? 1024 : 512);
  }
  if (!name.startsWith('AES')) return null;
  if (!AES_LENGTHS.includes(length)) throw domError('OperationError', 'Invalid key length');
  return length;
}

/**
 * Checks that the key suits the algorithm.
 * @param {Material} material
 * @param {any} algorithm
 * @returns {object} The key's `algorithm` property.
 */
function describeAlgorithm(material, algorithm) {
  const { name, hash, namedCurve } = algorithm;
  if ((material.algorithm ?? 'secret') !== ALGORITHMS[name].keyType) throw dataError('Invalid key type');
  if (material.algorithm === 'rsa')
    return { name, modulusLength: modulusBits(material), publicExponent: partsOf(material)[1], hash };
  if (material.curve !== curveOf(algorithm)) throw dataError('Named curve mismatch');
  if (material.algorithm === 'ec') return { name, namedCurve };
  if (name !== 'HMAC' && !name.startsWith('AES')) return { name };
  const bits = material.handle.length * 8;
  if (name !== 'HMAC') {
    if (!AES_LENGTHS.includes(bits)) throw dataError('Invalid key length');
    return { name, length: bits };
  }
  const { length = bits } = algorithm;
  if (bits === 0) throw dataError('Zero-length key is not supported');
  if (length > bits || length <= bits - 8) throw dataError('Invalid key length');
  return { name, length, hash };
}

/** @type {(material: Material, algorithm: any, extractable: boolean, usages: string[]) => object} */
function createKey(material, algorithm, extractable, usages) {
  const { name } = algorithm;
  checkUsages(name, usages, material.type);
  if (extractable && !('generate' in ALGORITHMS[name].operations))
    throw domError('SyntaxError', `${name} keys are not extractable`);
  const described = describeAlgorithm(material, algorithm);
  if (usages.length === 0 && material.type !== 'public')
    throw domError('SyntaxError', `Usages cannot be empty for a ${material.type} key.`);
  return makeCryptoKey(material, { algorithm: described, extractable, usages });
}

/** @type {(material: Material, algorithm: unknown, extractable: unknown, usages: unknown) => object} */
function adoptKey(material, algorithm, extractable, usages) {
  return createKey(material, normalize(algorithm, 'import'), Boolean(extractable), toUsages(usages));
}

/** @type {(algorithm: any, extractable: boolean, usages: string[]) => Promise<object>} */
async function generateKey(algorithm, extractable, usages) {
  const { name, modulusLength = 0, publicExponent = '' } = algorithm;
  checkUsages(name, usages);
  if (ALGORITHMS[name].keyType === 'secret') {
    const size = Math.ceil(Number(keyLength(algorithm)) / 8);
    const bytes = await onPool(() => native.randomBytes(true, size));
    return createKey(secretMaterial(new Uint8Array(bytes)), algorithm, extractable, usages);
  }
  const exponent = Number(`0x0${toOutput(toBytes(publicExponent, 'publicExponent'), 'hex')}`);
  const kind = curveOf(algorithm)?.name ?? 'rsa';
  const handle = await onPool(() => native.generateKey(true, kind, modulusLength, exponent));
  /** @param {'public' | 'private'} type */
  function half(type) {
    const own = usagesFor(name, type).filter((usage) => usages.includes(usage));
    return createKey(asymmetricMaterial(type, handle), algorithm, extractable || type === 'public', own);
  }
  return { publicKey: half('public'), privateKey: half('private') };
}

/**
 * @param {any} algorithm
 * @returns {string | undefined} The `alg` of its JWKs.
 */
function jwkAlgorithm({ name, hash, length }) {
  if (name.startsWith('AES')) return `A${length}${name.slice(4)}`;
  if (name === 'Ed25519') return name;
  if (!(name in JWK_PREFIXES) || hash.name.startsWith('SHA3')) return undefined;
  return `${JWK_PREFIXES[name]}${hash.name.slice(4)}`.replace('OAEP-1', 'OAEP');
}

/** @type {(jwk: any, algorithm: any, extractable: boolean, usages: string[]) => Material} */
function readJwk(jwk, algorithm, extractable, usages) {
  const { keyType = '', usages: possible } = ALGORITHMS[algorithm.name];
  const { kty, use, key_ops: operations, alg } = jwk;
  if (!kty) throw dataError('Invalid keyData');
  if (kty !== JWK_TYPES[keyType]) throw dataError('Invalid JWK "kty" Parameter');
  if (usages.length > 0 && use !== undefined && use !== (possible.includes('sign') ? 'sig' : 'enc'))
    throw dataError('Invalid JWK "use" Parameter');
  if (operations !== undefined) {
    if (new Set(operations).size < operations.length) throw dataError('Duplicate key operation');
    if (!usages.every((usage) => operations.includes(usage))) throw dataError('Key operations and usage mismatch');
  }
  if (jwk.ext === false && extractable) throw dataError('JWK "ext" Parameter and extractable mismatch');
  const material = parsing(() =>
    kty === 'oct'
      ? secretMaterial(toBytes(jwk.k, 'k', 'base64url'))
      : fromJwk(jwk, jwk.d === undefined ? 'public' : 'private'),
  );
  const isEcdsa = algorithm.name === 'ECDSA';
  const expected = isEcdsa
    ? `ES${algorithm.namedCurve.slice(2).replace('521', '512')}`
    : jwkAlgorithm(describeAlgorithm(material, algorithm));
  if (alg !== undefined && expected !== undefined && alg !== expected && !(alg === 'EdDSA' && kty === 'OKP')) {
    throw dataError('JWK "alg" does not match the requested algorithm');
  }
  return material;
}

/** @param {() => Material} parse */
function parsing(parse) {
  try {
    return parse();
  } catch (error) {
    throw dataError('Invalid keyData', error);
  }
}

/**
 * @param {string} format
 * @param {string} name
 * @returns {'secret' | 'public' | 'private' | undefined} The type of key that it holds, if the algorithm has that format.
 */
function typeInFormat(format, name) {
  const { keyType } = ALGORITHMS[name];
  if (keyType === 'secret') return format === 'raw' || format === 'raw-secret' ? 'secret' : undefined;
  if (format === 'pkcs8') return 'private';
  return format === 'spki' || (keyType !== 'rsa' && (format === 'raw' || format === 'raw-public'))
    ? 'public'
    : undefined;
}

/** @type {(format: string, data: any, algorithm: any, extractable: boolean, usages: string[]) => object} */
function importKey(format, data, algorithm, extractable, usages) {
  const { name } = algorithm;
  const curve = curveOf(algorithm);
  if (format === 'jwk' && 'generate' in ALGORITHMS[name].operations) {
    return createKey(readJwk(data, algorithm, extractable, usages), algorithm, extractable, usages);
  }
  const type = typeInFormat(format, name);
  if (type === undefined) throw domError('NotSupportedError', `Unable to import ${name} using ${format} format`);
  if (type === 'secret') return createKey(secretMaterial(data), algorithm, extractable, usages);
  checkUsages(name, usages, type);
  const isRaw = curve !== undefined && format.startsWith('raw');
  const material = parsing(() => {
    const handle = isRaw
      ? native.makeKey(curve.name, false, [data])
      : native.decodeKey(`${type.toUpperCase()} KEY`, data);
    if (handle === undefined) throw new Error(`Not a ${format} key`);
    return asymmetricMaterial(type, handle);
  });
  return createKey(material, algorithm, extractable, usages);
}

/**
 * @param {string} format
 * @param {import('./crypto_key.js').Slots} key
 * @returns {any} A JWK, or an ArrayBuffer.
 */
function exportKey(format, { material, algorithm, extractable, usages }) {
  const { name } = algorithm;
  if (!('generate' in ALGORITHMS[name].operations))
    throw domError('NotSupportedError', `${name} key export is not supported`);
  if (!extractable) throw domError('InvalidAccessError', 'key is not extractable');
  if (format === 'jwk') {
    const alg = jwkAlgorithm(algorithm);
    return { key_ops: [...usages], ext: true, ...(alg && { alg }), ...toJwk(material) };
  }
  const type = typeInFormat(format, name);
  if (type !== material.type) {
    throw domError(
      type ? 'InvalidAccessError' : 'NotSupportedError',
      `Unable to export ${name} ${material.type} key using ${format} format`,
    );
  }
  return new Uint8Array(type === 'public' && format !== 'spki' ? partsOf(material)[0] : serialize(material)).buffer;
}

module.exports = { adoptKey, createKey, exportKey, generateKey, importKey, keyLength, toUsages };
