// node:wasi is not supported.
'use strict';

const { absentMembers } = require('../internal/absent.js');

module.exports = absentMembers('wasi', 'WASI');
