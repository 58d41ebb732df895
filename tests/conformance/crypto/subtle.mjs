const { subtle } = crypto;
const bytes = (length) => Uint8Array.from({ length }, (_, index) => index * 7);
const hex = (buffer) => Buffer.from(buffer).toString('hex');
const refused = (label, promise) =>
  promise.then(
    () => console.log(label, 'allowed'),
    (error) => console.log(label, error.name),
  );
const data = bytes(40);

console.log(hex(await subtle.digest('sha-256', data)));

const hmac = await subtle.importKey('raw', data, { name: 'HMAC', hash: 'SHA-384' }, true, ['verify', 'sign']);
const mac = await subtle.sign('HMAC', hmac, data);
console.log(
  hmac,
  hex(mac),
  await subtle.verify('HMAC', hmac, mac, data),
  await subtle.verify('HMAC', hmac, data, data),
);
console.log(await subtle.exportKey('jwk', structuredClone(hmac)));

for (const algorithm of [
  { name: 'AES-CBC', iv: bytes(16) },
  { name: 'AES-GCM', iv: bytes(12), additionalData: bytes(5), tagLength: 96 },
  { name: 'AES-CTR', counter: new Uint8Array(16).fill(255), length: 4 },
]) {
  const key = await subtle.importKey('raw', bytes(32), algorithm.name, false, ['encrypt', 'decrypt']);
  const sealed = await subtle.encrypt(algorithm, key, data);
  console.log(hex(sealed), hex(await subtle.decrypt(algorithm, key, sealed)) === hex(data));
  await refused('garbage', subtle.decrypt(algorithm, key, bytes(32)));
  await refused('export', subtle.exportKey('raw', key));
}

for (const name of ['PBKDF2', 'HKDF']) {
  const base = await subtle.importKey('raw', data, name, false, ['deriveBits', 'deriveKey']);
  const algorithm = { name, hash: 'SHA-1', salt: data, info: data, iterations: 5 };
  const wrapper = await subtle.deriveKey(algorithm, base, { name: 'AES-KW', length: 128 }, false, [
    'wrapKey',
    'unwrapKey',
  ]);
  const wrapped = await subtle.wrapKey('raw', hmac, wrapper, 'AES-KW');
  const unwrapped = await subtle.unwrapKey('raw', wrapped, wrapper, 'AES-KW', hmac.algorithm, false, ['sign']);
  console.log(hex(await subtle.deriveBits(algorithm, base, 64)), hex(wrapped), unwrapped.algorithm);
}

const rsa = { modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), hash: 'SHA-256' };
async function reimport(format, key, algorithm) {
  return subtle.importKey(format, await subtle.exportKey(format, key), algorithm, true, key.usages);
}

for (const algorithm of [
  { name: 'RSASSA-PKCS1-v1_5', ...rsa },
  { name: 'RSA-PSS', ...rsa, saltLength: 20 },
  { name: 'ECDSA', namedCurve: 'P-384', hash: 'SHA-256' },
  { name: 'Ed25519' },
]) {
  const { publicKey, privateKey } = await subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const signer = await reimport('jwk', await reimport('pkcs8', privateKey, algorithm), algorithm);
  const verifier = await reimport('jwk', await reimport('spki', publicKey, algorithm), algorithm);
  const signature = await subtle.sign(algorithm, signer, data);
  console.log(verifier, signature.byteLength, await subtle.verify(algorithm, verifier, signature, data));
  console.log((await subtle.exportKey('jwk', publicKey)).alg);
  await refused('public key signs', subtle.sign(algorithm, publicKey, data));
  await refused('garbage key', subtle.importKey('spki', data, algorithm, true, ['verify']));
}

const oaep = await subtle.generateKey({ name: 'RSA-OAEP', ...rsa }, false, ['encrypt', 'decrypt']);
console.log(
  hex(await subtle.decrypt('RSA-OAEP', oaep.privateKey, await subtle.encrypt('RSA-OAEP', oaep.publicKey, data))),
);

for (const algorithm of [{ name: 'ECDH', namedCurve: 'P-256' }, { name: 'X25519' }]) {
  const [ann, bob] = await Promise.all([0, 1].map(() => subtle.generateKey(algorithm, false, ['deriveBits'])));
  const agree = async (own, peer) =>
    hex(
      await subtle.deriveBits(
        { ...algorithm, public: await reimport('raw', peer.publicKey, algorithm) },
        own.privateKey,
      ),
    );
  console.log((await agree(ann, bob)) === (await agree(bob, ann)));
}

await refused('unknown', subtle.digest('MD5', data));
await refused('text', subtle.digest('SHA-1', 'text'));
await refused('no hash', subtle.generateKey('HMAC', true, ['sign']));
await refused('no usages', subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, []));
await refused('wrong usage', subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, ['sign']));
await refused('wrong length', subtle.generateKey({ name: 'AES-GCM', length: 100 }, true, ['encrypt']));
await refused(
  'wrong alg',
  subtle.importKey('jwk', { kty: 'oct', k: 'AAAA', alg: 'HS256' }, hmac.algorithm, true, ['sign']),
);
