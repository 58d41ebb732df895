// node:stream/web
'use strict';

const { defineLazy } = require('../../internal/lazy.js');

module.exports = { ...require('../../web/streams.js') };

defineLazy(module.exports, 'TextEncoderStream', () => require('../../web/encoding_streams.js').TextEncoderStream);
defineLazy(module.exports, 'TextDecoderStream', () => require('../../web/encoding_streams.js').TextDecoderStream);
defineLazy(module.exports, 'CompressionStream', () => require('../../web/compression_streams.js').CompressionStream);
defineLazy(
  module.exports,
  'DecompressionStream',
  () => require('../../web/compression_streams.js').DecompressionStream,
);
