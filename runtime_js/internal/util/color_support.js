// Whether output to a stream should have colours.
'use strict';

const { process } = require('../../bootstrap/process.js');

/** The values of `FORCE_COLOR` that turn colours on. Any other turns them off. */
const FORCING = ['', '1', '2', '3', 'true'];

/** @param {any} stream */
function shouldColorize(stream) {
  const forced = process.env.FORCE_COLOR;
  if (forced !== undefined) return FORCING.includes(forced);
  return Boolean(stream?.isTTY) && (typeof stream.getColorDepth !== 'function' || stream.getColorDepth() > 2);
}

module.exports = { shouldColorize };
