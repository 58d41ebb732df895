// The global console.
'use strict';

const { binding } = require('./builtins.js');

const core = binding('core');

/** @param {number} fd */
const printer =
  (fd) =>
  (/** @type {unknown[]} */ ...args) =>
    core.writeText(
      fd,
      `${args.length === 1 && typeof args[0] === 'string' ? args[0] : require('../internal/util/format.js').formatList(undefined, args)}\n`,
    );

const console = { log: printer(1), error: printer(2) };

module.exports = { console };
