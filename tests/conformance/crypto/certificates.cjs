const { createPublicKey, generateKeyPairSync, X509Certificate } = require('node:crypto');
const { readFileSync } = require('node:fs');
const attempt = require('./fixtures/attempt.cjs');

const pem = readFileSync(`${__dirname}/fixtures/self-signed.pem`, 'utf8');
const certificate = new X509Certificate(new X509Certificate(pem).raw);
console.log(certificate, certificate.toLegacyObject(), certificate.toString() === pem);

const stranger = generateKeyPairSync('ec', { namedCurve: 'P-256' });
console.log(certificate.verify(createPublicKey(pem)), certificate.verify(stranger.publicKey));
console.log(certificate.checkIssued(structuredClone(certificate)), certificate.checkPrivateKey(stranger.privateKey));
for (const host of ['EXAMPLE.test', 'a.sub.example.test', 'a.b.sub.example.test', 'sub.example.test']) {
  console.log(host, certificate.checkHost(host), certificate.checkHost(host, { wildcards: false }));
}
console.log(certificate.checkIP('0::1'), certificate.checkIP('127.0.0.2'), certificate.checkEmail('a@EXAMPLE.test'));
attempt('cut short', () => new X509Certificate(certificate.raw.subarray(0, 100)));
attempt('not an address', () => certificate.checkIP('words'));
