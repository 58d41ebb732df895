// An old name for part of node:http.
'use strict';

const { IncomingMessage } = require('./http.js');

module.exports = { IncomingMessage };
