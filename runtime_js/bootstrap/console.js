// The global console.
'use strict';

const { binding } = require('./builtins.js');

const core = binding('core');

/** @param {number} fd */
const printer =
  (fd) =>
  (/** @type {unknown[]} */ ...args) =>
    core.writeText(fd, `${args.map(String).join(' ')}\n`);

const console = { log: printer(1), error: printer(2) };

module.exports = { console };
