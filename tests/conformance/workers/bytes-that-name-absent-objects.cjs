// Serialized bytes can name shared memory or a compiled module, but never carry one.
'use strict';

const v8 = require('node:v8');

for (const tag of 'uwpmt') {
  try {
    v8.deserialize(Buffer.from([255, 15, tag.charCodeAt(0), 0, 0, 0]));
  } catch (error) {
    console.log(tag, error.message);
  }
}
