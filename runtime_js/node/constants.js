// node:constants, the old flat form of the constants of `os`, `fs` and `crypto`.
'use strict';

const { dlopen, errno, priority, signals } = require('../internal/os/constants.js');

module.exports = Object.freeze({
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...require('../internal/fs/constants.js'),
  ...require('../internal/crypto/constants.js').constants,
});
