const zlib = require('node:zlib');

function show(name, attempt) {
  try {
    console.log(name, `${attempt()}`);
  } catch (error) {
    console.log(name, error.code, error.errno, error.message);
  }
}

const member = zlib.gzipSync('text');
const followedBy = (tail) => Buffer.concat([member, Buffer.from(tail)]);
show('two members', () => zlib.gunzipSync(followedBy(member)));
show('padding', () => zlib.gunzipSync(followedBy([0, 0])));
show('junk', () => zlib.gunzipSync(followedBy('junk')));
show('refused padding', () => zlib.gunzipSync(followedBy([0]), { rejectGarbageAfterEnd: true }));
show('cut short', () => zlib.gunzipSync(member.subarray(0, -4)));
show('cut short, forgiven', () =>
  zlib.gunzipSync(member.subarray(0, -4), { finishFlush: zlib.constants.Z_SYNC_FLUSH }),
);

const needsDictionary = zlib.deflateSync('text', { dictionary: Buffer.from('text') });
show('no dictionary', () => zlib.inflateSync(needsDictionary));
show('wrong dictionary', () => zlib.inflateSync(needsDictionary, { dictionary: Buffer.from('other') }));
show('not brotli', () => zlib.brotliDecompressSync(Buffer.alloc(8, 0xff)));
show('odd brotli setting', () =>
  zlib.brotliDecompressSync(
    zlib.brotliCompressSync('text', { params: { [zlib.constants.BROTLI_PARAM_NPOSTFIX]: 99 } }),
  ),
);
show('bad level', () => zlib.gzipSync('', { level: 10 }));
