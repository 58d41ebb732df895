// node:domain is not supported. No domain is ever active.
'use strict';

const { absentMembers } = require('../internal/absent.js');

module.exports = { ...absentMembers('domain', 'Domain create createDomain'), active: null };
