// Warnings about uses of `fs` that Node has deprecated.
'use strict';

const { process } = require('../../bootstrap/process.js');

/** @type {Set<string>} */
const warned = new Set();

/**
 * @param {string} message
 * @param {string} code
 */
function warnOnce(message, code) {
  if (!warned.has(code)) process.emitWarning(message, 'DeprecationWarning', code);
  warned.add(code);
}

module.exports = { warnOnce };
