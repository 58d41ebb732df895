const crypto = require('node:crypto');
const attempt = require('./fixtures/attempt.cjs');

const bytes = (length) => Buffer.from(Array.from({ length }, (_, index) => index * 7));
const message = bytes(80);

function inPieces(cipher, data) {
  const pieces = [data.subarray(0, 5), data.subarray(5, 5), data.subarray(5, 48), data.subarray(48)];
  return [...pieces.map((piece) => cipher.update(piece)), cipher.final()];
}

for (const bits of [128, 192, 256]) {
  for (const [mode, ivLength] of [
    ['ecb', 0],
    ['cbc', 16],
    ['ctr', 16],
    ['gcm', 12],
    ['gcm', 16],
    ['gcm', 1],
  ]) {
    const args = [`aes-${bits}-${mode}`, bytes(bits / 8), bytes(ivLength)];
    const [cipher, decipher] = [crypto.createCipheriv(...args), crypto.createDecipheriv(...args)];
    if (mode === 'gcm') cipher.setAAD(bytes(3)).setAAD(bytes(20));
    const sealed = inPieces(cipher, message);
    const tag = mode === 'gcm' ? cipher.getAuthTag() : Buffer.alloc(0);
    if (mode === 'gcm') decipher.setAuthTag(tag).setAAD(Buffer.concat([bytes(3), bytes(20)]));
    const opened = inPieces(decipher, Buffer.concat(sealed));
    const lengths = [...sealed, ...opened].map((piece) => piece.length).join();
    console.log(
      args[0],
      crypto.hash('md5', Buffer.concat([...sealed, tag])),
      lengths,
      Buffer.concat(opened).equals(message),
    );
  }
}
console.log(
  ['aes256', 'aes-192-gcm', 'aes-128-ecb', 905, 'aes128-wrap', 'nothing'].map((name) => crypto.getCipherInfo(name)),
);

const [key, iv] = [bytes(16), bytes(16)];
const encrypt = (name, options) => crypto.createCipheriv(name, key, iv, options);
const decrypt = (name, options) => crypto.createDecipheriv(name, key, iv, options);
const text = encrypt('aes128');
console.log(text.update('ünïcödé, over two blocks', 'utf8', 'base64') + text.final('base64'));

attempt('wrap', () => crypto.createCipheriv('id-aes128-wrap', key, Buffer.alloc(8, 0xa6)).update(key).toString('hex'));
attempt('name', () => encrypt('nothing'));
attempt('key', () => encrypt('aes-256-cbc'));
attempt('iv', () => crypto.createCipheriv('aes-128-cbc', key, null));
attempt('no iv', () => crypto.createCipheriv('aes-128-gcm', key));
attempt('padding', () => inPieces(decrypt('aes128'), message));
attempt('cut short', () => inPieces(decrypt('aes128'), bytes(79)));
attempt('unpadded', () => inPieces(encrypt('aes128').setAutoPadding(false), bytes(79)));
attempt('no tag', () => decrypt('aes-128-gcm').final());
attempt('wrong tag', () => decrypt('aes-128-gcm').setAuthTag(key).final());
attempt('short tag', () => decrypt('aes-128-gcm').setAuthTag(bytes(12)) && 'accepted');
attempt('tag length', () => encrypt('aes-128-gcm', { authTagLength: 5 }));
attempt('early tag', () => encrypt('aes-128-gcm').getAuthTag());
attempt('after final', () => text.update('more'));
attempt('final twice', () => text.final());

const stream = encrypt('aes-128-gcm', { authTagLength: 8 });
stream.on('data', console.log).on('end', () => {
  console.log(stream.getAuthTag());
  decrypt('aes128')
    .on('error', (error) => console.log(error.code))
    .end(iv);
});
stream.end('streamed');
