// node:sys, the old name of node:util.
'use strict';

const { process } = require('../bootstrap/process.js');

process.emitWarning('sys is deprecated. Use `node:util` instead.', 'DeprecationWarning', 'DEP0025');

module.exports = require('./util.js');
