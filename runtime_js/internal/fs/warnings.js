// Warnings about doubtful or deprecated uses of `fs`.
'use strict';

const { process } = require('../../bootstrap/process.js');

/** @type {Set<string>} */
const warned = new Set();

/**
 * @param {string} message
 * @param {string} type
 * @param {string} [code]
 */
function warnOnce(message, type, code) {
  if (!warned.has(message)) process.emitWarning(message, type, code);
  warned.add(message);
}

module.exports = { warnOnce };
