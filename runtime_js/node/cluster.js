// node:cluster is one thing in the primary, and another in a worker.
'use strict';

const { role } = require('../internal/cluster/role.js');

module.exports = role.isWorker ? require('../internal/cluster/child.js') : require('../internal/cluster/primary.js');
