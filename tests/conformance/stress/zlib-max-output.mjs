// maxOutputLength stops decompression at the limit, without first inflating everything in memory.
import zlib from 'node:zlib';
import { promisify } from 'node:util';
const MiB = 1 << 20,
  plain = Buffer.alloc(MiB);
const outcome = async (fn) => {
  try {
    return (await fn()).length;
  } catch (e) {
    return e.code;
  }
};
for (const [pack, unpack] of [
  ['gzip', 'gunzip'],
  ['deflate', 'inflate'],
  ['deflateRaw', 'inflateRaw'],
  ['gzip', 'unzip'],
]) {
  const packed = zlib[`${pack}Sync`](plain);
  for (const [how, fn] of [
    ['sync', zlib[`${unpack}Sync`]],
    ['async', promisify(zlib[unpack])],
  ]) {
    const results = [];
    for (const maxOutputLength of [1, MiB - 1, MiB]) results.push(await outcome(() => fn(packed, { maxOutputLength })));
    console.log(unpack, how, results.join(' '));
  }
}
const member = zlib.gzipSync(plain);
for (const maxOutputLength of [0, -1, Infinity, '5'])
  console.log('limit', maxOutputLength + '', await outcome(() => zlib.gunzipSync(member, { maxOutputLength })));

const large = Buffer.concat(Array(600).fill(member)); // 600 MiB when inflated
const peak = process.resourceUsage().maxRSS;
console.log('large sync', await outcome(() => zlib.gunzipSync(large, { maxOutputLength: 2 * MiB })));
console.log('large async', await outcome(() => promisify(zlib.gunzip)(large, { maxOutputLength: 2 * MiB })));
console.log('peak memory bounded', process.resourceUsage().maxRSS - peak < 100 * 1024);
