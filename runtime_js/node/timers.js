// node:timers
'use strict';

const { clearImmediate, setImmediate } = require('../bootstrap/immediates.js');
const { clearInterval, clearTimeout, setInterval, setTimeout } = require('../bootstrap/timers.js');
const { defineLazy } = require('../internal/lazy.js');

module.exports = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };

defineLazy(module.exports, 'promises', () => require('./timers/promises.js'));
