import { once } from 'node:events';
import { promisify } from 'node:util';
import zlib from 'node:zlib';

// A flush makes everything so far readable, as WebSocket compression needs.
const deflate = zlib.createDeflateRaw();
const parts = [];
deflate.on('data', (part) => parts.push(part));
const soFar = () => zlib.inflateRawSync(Buffer.concat(parts), { finishFlush: zlib.constants.Z_SYNC_FLUSH }).toString();
deflate.write('first');
await promisify(deflate.flush).call(deflate, zlib.constants.Z_SYNC_FLUSH);
console.log(soFar(), parts.at(-1).subarray(-4));

await promisify(deflate.params).call(deflate, 0, zlib.constants.Z_DEFAULT_STRATEGY);
deflate.end(' and stored as it is');
await once(deflate, 'close');
console.log(soFar(), Buffer.concat(parts).includes('stored as it is'), deflate.bytesWritten, deflate._handle);

// A reader that stalls holds up the decompression.
const gunzip = zlib.createGunzip();
gunzip.end(zlib.gzipSync(Buffer.alloc(8 << 20)));
await once(gunzip, 'readable');
console.log('bounded', gunzip.readableLength < 1 << 20);
gunzip.destroy();

// pngjs steps the handle itself.
const inflate = zlib.createInflate();
const [input, output] = [zlib.deflateSync('stepped'), Buffer.alloc(16)];
inflate._handle.writeSync(zlib.constants.Z_FINISH, input, 0, input.length, output, 2, 14);
console.log(output, inflate._writeState);
