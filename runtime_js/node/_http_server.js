// An old name for part of node:http.
'use strict';

const { STATUS_CODES, Server, ServerResponse, _connectionListener } = require('./http.js');

module.exports = { STATUS_CODES, Server, ServerResponse, _connectionListener };
