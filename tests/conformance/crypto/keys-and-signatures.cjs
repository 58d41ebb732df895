const crypto = require('node:crypto');
const { isDeepStrictEqual, promisify, types } = require('node:util');
const attempt = require('./fixtures/attempt.cjs');

const { RSA_PKCS1_PSS_PADDING } = crypto.constants;
const data = Buffer.from('signed text');

function showFormats({ publicKey, privateKey }, containers) {
  console.log(publicKey.asymmetricKeyType, publicKey.asymmetricKeyDetails, types.isKeyObject(publicKey));
  for (const [key, read, common] of [
    [publicKey, crypto.createPublicKey, 'spki'],
    [privateKey, crypto.createPrivateKey, 'pkcs8'],
  ]) {
    for (const type of [common, ...containers.filter((name) => key === privateKey || name === 'pkcs1')]) {
      const pem = key.export({ type, format: 'pem' });
      const der = key.export({ type, format: 'der' });
      console.log(
        pem.split('\n')[0].replaceAll('-', ''),
        read(pem).equals(key),
        read({ key: der, type, format: 'der' }).equals(key),
      );
    }
    const jwk = key.export({ format: 'jwk' });
    console.log(
      Object.keys(jwk).sort().join(),
      read({ key: jwk, format: 'jwk' }).equals(key),
      isDeepStrictEqual(structuredClone(key), key),
    );
  }
}

function showSignature({ publicKey, privateKey }, hash, options) {
  const signature = crypto.sign(hash, data, { key: privateKey, ...options });
  const check = (text, bytes) => crypto.verify(hash, text, { key: publicKey, ...options }, bytes);
  console.log(hash, check(data, signature), check(data.subarray(1), signature), check(data, signature.subarray(1)));
}

const rsa = crypto.generateKeyPairSync('rsa', { modulusLength: 1024 });
showFormats(rsa, ['pkcs1']);
showSignature(rsa, 'sha3-256');
showSignature(rsa, 'sha256', { padding: RSA_PKCS1_PSS_PADDING });
showSignature(rsa, 'sha384', { padding: RSA_PKCS1_PSS_PADDING, saltLength: -1 });
const streamed = crypto.createSign('RSA-SHA256').update('signed ').update('text').sign(rsa.privateKey, 'hex');
console.log(crypto.createVerify('sha256').update(data).verify(rsa.publicKey, streamed, 'hex'));
const oaep = { oaepHash: 'sha256', oaepLabel: data };
const sealed = crypto.publicEncrypt({ key: rsa.publicKey, ...oaep }, data);
console.log(crypto.privateDecrypt({ key: rsa.privateKey, ...oaep }, sealed).toString());
console.log(crypto.publicDecrypt(rsa.publicKey, crypto.privateEncrypt(rsa.privateKey, data)).toString());

for (const namedCurve of ['P-256', 'secp384r1', 'P-521', 'secp256k1']) {
  const pair = crypto.generateKeyPairSync('ec', { namedCurve });
  showFormats(pair, ['sec1']);
  showSignature(pair, 'sha1');
  showSignature(pair, 'sha512', { dsaEncoding: 'ieee-p1363' });
  const ecdh = crypto.createECDH(pair.publicKey.asymmetricKeyDetails.namedCurve).setPrivateKey('07', 'hex');
  console.log(ecdh.computeSecret(ecdh.getPublicKey(null, 'compressed'), null, 'hex'));
}

const fromSeed = (prefix) =>
  crypto.createPrivateKey({ key: prefix + '01'.repeat(32), encoding: 'hex', format: 'der', type: 'pkcs8' });
const [ed25519, x25519] = [fromSeed('302e020100300506032b657004220420'), fromSeed('302e020100300506032b656e04220420')];
showFormats({ publicKey: crypto.createPublicKey(ed25519), privateKey: ed25519 }, []);
console.log(crypto.sign(null, data, ed25519).toString('base64'));
console.log(crypto.diffieHellman({ privateKey: x25519, publicKey: crypto.createPublicKey(x25519) }).toString('hex'));

const locked = ed25519.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'right' });
attempt('passphrase', () => crypto.createPrivateKey({ key: locked, passphrase: 'right' }).equals(ed25519));
const lockedPem = rsa.privateKey.export({ type: 'pkcs1', format: 'pem', cipher: 'aes-192-cbc', passphrase: 'right' });
console.log(
  lockedPem.split('\n')[1],
  crypto.createPrivateKey({ key: lockedPem, passphrase: 'right' }).equals(rsa.privateKey),
);
attempt('no passphrase', () => crypto.createPrivateKey(locked));
attempt('not a key', () => crypto.createPublicKey('words'));
attempt('public as private', () => crypto.sign('sha256', data, rsa.publicKey));
attempt('public as secret', () => crypto.createHmac('sha256', rsa.publicKey));
attempt('public pem as private', () => crypto.createPrivateKey(rsa.publicKey.export({ type: 'spki', format: 'pem' })));
attempt('no key', () => crypto.sign('sha256', data));
attempt('number as key', () => crypto.createPublicKey(5));
attempt('hash with Ed25519', () => crypto.sign('sha256', data, ed25519));
attempt('streamed Ed25519', () => crypto.createSign('sha256').sign(ed25519));
attempt('sign with X25519', () => crypto.sign(null, data, x25519));
attempt('long salt', () =>
  crypto.sign('sha256', data, { key: rsa.privateKey, padding: RSA_PKCS1_PSS_PADDING, saltLength: 2 ** 30 }),
);
attempt('long message', () => crypto.publicEncrypt(rsa.publicKey, Buffer.alloc(200)));
attempt('wrong label', () => crypto.privateDecrypt(rsa.privateKey, sealed));
attempt('container', () => ed25519.export({ type: 'pkcs1', format: 'pem' }));
attempt('small modulus', () => crypto.generateKeyPairSync('rsa', { modulusLength: 8 }));
attempt('curve', () => crypto.generateKeyPairSync('ec', { namedCurve: 'nothing' }));
attempt('jwk', () => crypto.createPublicKey({ key: { kty: 'EC', crv: 'P-256', x: 'AQ', y: 'AQ' }, format: 'jwk' }));
attempt('scalar', () => crypto.createECDH('prime256v1').setPrivateKey(Buffer.alloc(32)));

promisify(crypto.generateKeyPair)('ed25519', { publicKeyEncoding: { type: 'spki', format: 'pem' } }).then(
  async (pair) => {
    const signature = await promisify(crypto.sign)(null, data, pair.privateKey);
    console.log(pair.publicKey.length, await promisify(crypto.verify)(null, data, pair.publicKey, signature));
    console.log((await promisify(crypto.generateKey)('aes', { length: 192 })).symmetricKeySize);
  },
);
