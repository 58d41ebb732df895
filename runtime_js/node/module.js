// node:module is the `Module` class, with the rest of the loaders' public functions on it.
'use strict';

const { makeRequire, virtualModule } = require('../bootstrap/commonjs.js');
const { Module } = require('../bootstrap/module.js');
const { builtinModules, isBuiltin } = require('../bootstrap/public_modules.js');
const { invalidArgValue } = require('../internal/errors.js');

/** @param {any} location */
function createRequire(location) {
  const path = typeof location === 'string' && location[0] === '/' ? location : pathOfUrl(location);
  return makeRequire(virtualModule(path.endsWith('/') ? `${path}noop.js` : path));
}

/** @param {any} location @returns {string} */
function pathOfUrl(location) {
  try {
    return require('../internal/file_url.js').fileURLToPath(location);
  } catch {
    throw invalidArgValue('filename', location, 'must be a file URL object, file URL string, or absolute path string');
  }
}

Object.assign(Module, { Module, builtinModules: Object.freeze(builtinModules.slice()), createRequire, isBuiltin });

module.exports = Module;
