// Compressed bytes differ between libraries, so these show only what comes back.
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import zlib from 'node:zlib';

const plain = Buffer.from(Array.from({ length: 30_000 }, (_, index) => `line ${index % 977}\n`).join(''));
const dictionary = plain.subarray(0, 500);
const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 4 };
const lowerFirst = (name) => name[0].toLowerCase() + name.slice(1);

for (const [pack, unpack] of [
  ['Gzip', 'Unzip'],
  ['Deflate', 'Inflate'],
  ['DeflateRaw', 'InflateRaw'],
  ['BrotliCompress', 'BrotliDecompress'],
]) {
  for (const options of [{ params }, { params, dictionary, chunkSize: 1000 }]) {
    const packed = zlib[`${lowerFirst(pack)}Sync`](plain, options);
    const later = await promisify(zlib[lowerFirst(unpack)])(packed, options);
    const halves = Readable.from([plain.subarray(0, 70_000), plain.subarray(70_000)]);
    const streamed = await buffer(halves.pipe(new zlib[pack](options)).pipe(new zlib[unpack](options)));
    console.log(pack, packed.length < plain.length / 4, later.equals(plain), streamed.equals(plain));
  }
}

for (const format of ['gzip', 'deflate', 'deflate-raw']) {
  const stream = new Blob([plain])
    .stream()
    .pipeThrough(new CompressionStream(format))
    .pipeThrough(new DecompressionStream(format));
  console.log(format, (await buffer(stream)).equals(plain));
}
console.log(zlib.crc32('world', zlib.crc32('hello ')) === zlib.crc32('hello world'), zlib.crc32('hello'));
