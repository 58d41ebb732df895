// node:console
'use strict';

module.exports = require('../bootstrap/console.js').console;
