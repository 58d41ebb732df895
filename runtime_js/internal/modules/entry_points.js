// The ways to start a program, other than a plain CommonJS file.
'use strict';

const { binding } = require('../../bootstrap/builtins.js');
const { makeRequire, virtualModule } = require('../../bootstrap/commonjs.js');
const { resolvePath } = require('../../bootstrap/paths.js');

/** @param {string} source @param {string} name */
function runSource(source, name) {
  const module = virtualModule(resolvePath('.', name), name);
  Object.assign(globalThis, { module, require: makeRequire(module) });
  binding('modules').compileCommonJs(source, name, [])();
}

module.exports = { runSource };
