const crypto = require('node:crypto');

function attempt(run) {
  try {
    console.log(run());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const names =
  'md5 sha1 sha224 sha256 sha384 sha512 sha512-224 sha512-256 sha3-224 sha3-256 sha3-384 sha3-512 ripemd160';
for (const name of names.split(' ')) {
  console.log(
    name,
    crypto
      .createHash(name)
      .update('é')
      .update(Buffer.from([1, 2]))
      .update('ff', 'hex')
      .digest('base64'),
  );
  console.log(crypto.createHmac(name, 'key').update('text').digest('hex').slice(0, 16));
  console.log(crypto.pbkdf2Sync('secret', 'salt', 3, 8, name), Buffer.from(crypto.hkdfSync(name, 'k', 's', 'i', 8)));
}
console.log(
  crypto.hash('RSA-SHA256', 'abc'),
  crypto.hash('shake128', 'abc', { outputLength: 3, outputEncoding: 'buffer' }),
);
console.log(crypto.createHash('shake256', { outputLength: 5 }).update('abc').digest('hex'));
console.log(crypto.scryptSync('secret', 'salt', 8, { N: 16 }));

const first = crypto.createHash('sha1').update('a');
const second = first.copy().update('b');
console.log(second.copy().digest('hex'), second.update('c').digest('hex'), first.digest('latin1').length);

const key = Buffer.from('key');
const hmac = crypto.createHmac('sha1', key);
key.fill(0);
console.log(hmac.update('text').digest('hex'), hmac.digest());

attempt(() => first.digest());
attempt(() => crypto.createHash('nothing'));
attempt(() => crypto.createHash('sha1', { outputLength: 3 }));
attempt(() => crypto.createHash('sha1').update(5));
attempt(() => crypto.createHmac('nothing', 'key'));
attempt(() => crypto.createHmac('sha1', 5));
attempt(() => crypto.hash('nothing', ''));
attempt(() => crypto.pbkdf2Sync('a', 'b', 0, 1, 'sha1'));
attempt(() => crypto.hkdfSync('sha1', 'k', 's', 'i', 6000));
attempt(() => crypto.scryptSync('a', 'b', 1, { N: 3 }));
attempt(() => crypto.scryptSync('a', 'b', 1, { N: 2 ** 20 }));
attempt(() => crypto.timingSafeEqual(key, Buffer.alloc(1)));
attempt(() => crypto.timingSafeEqual(key, new ArrayBuffer(3)));

const stream = crypto.createHash('md5');
stream.on('finish', () => console.log('finished'));
console.log(stream instanceof require('node:stream').Transform, stream instanceof crypto.Hash);
stream.setEncoding('hex').on('data', (digest) => {
  console.log(digest, stream.digest('hex'));
  crypto.pbkdf2('a', 'b', 2, 4, 'sha1', console.log);
});
stream.write('61', 'hex');
stream.end('bc');
