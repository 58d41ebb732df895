// node:cluster is not supported. Every process is a primary with no workers.
'use strict';

const { absentMembers } = require('../internal/absent.js');
const EventEmitter = require('./events.js');

module.exports = Object.assign(
  new EventEmitter(),
  absentMembers('cluster', 'Worker disconnect fork setupMaster setupPrimary'),
  {
    isMaster: true,
    isPrimary: true,
    isWorker: false,
    workers: {},
    settings: {},
    SCHED_NONE: 1,
    SCHED_RR: 2,
    schedulingPolicy: 2,
  },
);
