// An old name for part of node:http.
'use strict';

const { Agent, globalAgent } = require('./http.js');

module.exports = { Agent, globalAgent };
