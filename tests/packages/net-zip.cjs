// Packs a folder into a zip archive with yazl, lists and verifies it with yauzl, then detects a damaged copy.
const crypto = require('node:crypto');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { pipeline } = require('node:stream/promises');
const { promisify } = require('node:util');
const yauzl = require('yauzl');
const yazl = require('yazl');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'zip-'));
const archive = path.join(dir, 'release.zip');
async function list(file) {
  const zip = await promisify(yauzl.open)(file, { lazyEntries: true, autoClose: false });
  try {
    await new Promise((resolve, reject) => {
      zip
        .on('error', reject)
        .on('end', resolve)
        .on('entry', (entry) => {
          const hash = crypto.createHash('sha256');
          promisify(zip.openReadStream)
            .call(zip, entry)
            .then((stream) => pipeline(stream, hash))
            .then(() => {
              const mode = (entry.externalFileAttributes >>> 16).toString(8);
              const shrank = entry.compressedSize < entry.uncompressedSize / 2;
              console.log(
                entry.fileName,
                mode,
                entry.uncompressedSize,
                { shrank },
                entry.crc32.toString(16),
                hash.read().toString('hex', 0, 8),
              );
              zip.readEntry();
            })
            .catch(reject);
        });
      zip.readEntry();
    });
  } finally {
    zip.close();
  }
}
async function main() {
  fs.writeFileSync(
    path.join(dir, 'log'),
    Array.from({ length: 20000 }, (_, i) => `GET /item/${i % 97} 200\n`).join(''),
  );
  fs.chmodSync(path.join(dir, 'log'), 0o640);
  const noise = Buffer.concat(
    Array.from({ length: 2000 }, (_, i) => crypto.createHash('sha512').update(String(i)).digest()),
  );
  const zip = new yazl.ZipFile();
  zip.addFile(path.join(dir, 'log'), 'logs/access.log');
  zip.addBuffer(noise, 'données/noise.bin', { mode: 0o100600 });
  zip.addBuffer(Buffer.from('#!/bin/sh\n'), 'run.sh', { mode: 0o100755, compress: false });
  zip.addBuffer(Buffer.alloc(0), 'empty');
  zip.end();
  await pipeline(zip.outputStream, fs.createWriteStream(archive));
  await list(archive);

  const handle = await fs.promises.open(archive, 'r+');
  const { buffer: header } = await handle.read(Buffer.alloc(30), 0, 30, 0);
  await handle.write(Buffer.from([0xff]), 0, 1, 30 + header.readUInt16LE(26) + header.readUInt16LE(28));
  await list(archive).catch((error) => console.log('damaged:', error.code, error.message));
  await handle.truncate(100);
  await handle.close();
  await list(archive).catch((error) => console.log('truncated:', error.message));
}
main().finally(() => fs.rmSync(dir, { recursive: true }));
