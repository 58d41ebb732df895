// The `crypto` global.
'use strict';

const { illegalConstructor } = require('../internal/errors.js');

class Crypto {
  constructor() {
    throw illegalConstructor();
  }
}

module.exports = { Crypto, crypto: Object.create(Crypto.prototype) };
