// Runs the program that the command line names.
'use strict';

const { binding, loadBuiltin } = require('./builtins.js');
const { launch, optionValue, readLaunch } = require('./options.js');

function runMain() {
  readLaunch();
  const source = optionValue('eval') ?? binding('process').readText(launch.scriptArgs[0]);
  new Function('require', source)((/** @type {string} */ id) => loadBuiltin(`node/${id.replace('node:', '')}.js`));
}

module.exports = { runMain };
