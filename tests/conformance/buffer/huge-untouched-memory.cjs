// A resizable buffer far larger than the machine's memory costs nothing until it is touched.
'use strict';

const fs = require('node:fs');

const size = 2 ** 36;
const bytes = new Uint8Array(new ArrayBuffer(size, { maxByteLength: size }));
fs.read(fs.openSync(__filename), bytes, size - 4, 4, 0, (error, count) => {
  console.log(error, count, Buffer.from(bytes.subarray(-6)));
});
