// Members of `process` that reach into the runtime.
'use strict';

const { binding, loadBuiltin } = require('../../bootstrap/builtins.js');
const { unsupported } = require('../errors.js');
const { validateString } = require('../validators.js');

/** @param {string} id */
function getBuiltinModule(id) {
  validateString(id, 'id');
  return loadBuiltin('node/module.js').isBuiltin(id) ? loadBuiltin(`node/${id.replace(/^node:/, '')}.js`) : undefined;
}

/** @param {string} name Old packages read constants in this way. */
function legacyBinding(name) {
  if (name !== 'constants') throw unsupported(`process.binding('${name}')`);
  return { os: require('../os/constants.js'), fs: require('../fs/constants.js') };
}

/** @param {...unknown} args */
function _rawDebug(...args) {
  binding('core').writeText(2, `${require('../util/format.js').format(...args)}\n`);
}

function openStdin() {
  return require('../../bootstrap/process.js').process.stdin.resume();
}

module.exports = { _rawDebug, binding: legacyBinding, getBuiltinModule, openStdin };
