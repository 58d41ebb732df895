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

/** @type {Record<string, () => object>} What old packages read in this way. */
const LEGACY_BINDINGS = {
  constants: () => ({ os: require('../os/constants.js'), fs: require('../fs/constants.js') }),
  // Only its keys are of use: the names of the built-in modules.
  natives: () =>
    require('../absent.js').absentMembers('natives', loadBuiltin('node/module.js').builtinModules.join(' ')),
  spawn_sync: () => require('../child_process/sync.js').spawner,
  uv: () => ({ errname: loadBuiltin('node/util.js').getSystemErrorName }),
};

/** @param {string} name */
function legacyBinding(name) {
  if (!Object.hasOwn(LEGACY_BINDINGS, name)) throw unsupported(`process.binding('${name}')`);
  return LEGACY_BINDINGS[name]();
}

/** @param {...unknown} args */
function _rawDebug(...args) {
  binding('core').writeText(2, `${require('../util/format.js').format(...args)}\n`);
}

function openStdin() {
  return require('../../bootstrap/process.js').process.stdin.resume();
}

module.exports = { _rawDebug, binding: legacyBinding, getBuiltinModule, openStdin };
