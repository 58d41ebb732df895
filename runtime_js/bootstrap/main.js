// Runs the program that the command line names.
'use strict';

const { Module } = require('./module.js');
const { hasOption, launch, readLaunch } = require('./options.js');
const { declaredFormat } = require('./package_json.js');
const { resolvePath } = require('./paths.js');

require('./commonjs.js');

const entryPoints = () => require('../internal/modules/entry_points.js');

function runMain() {
  readLaunch();
  if (hasOption('eval')) return entryPoints().runSource(launch.options.get('eval')?.at(-1) ?? '', '[eval]');
  launch.scriptArgs[0] = resolvePath('.', launch.scriptArgs[0]);
  Module.runMain(launch.scriptArgs[0]);
}

/** @param {string} path */
Module.runMain = (path) => {
  declaredFormat(path);
  Module._load(path, null, true);
};

module.exports = { runMain };
