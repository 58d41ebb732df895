// node:process
'use strict';

module.exports = require('../bootstrap/process.js').process;
