// An old name for part of node:http.
'use strict';

const { ClientRequest } = require('./http.js');

module.exports = { ClientRequest };
