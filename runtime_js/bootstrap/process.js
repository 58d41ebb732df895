// The `process` object. What every program needs is here; the rest loads on first use.
'use strict';

const { defineLazy } = require('../internal/lazy.js');
const { validateInteger } = require('../internal/validators.js');
const EventEmitter = require('../node/events.js');
const { binding } = require('./builtins.js');
const { launch } = require('./options.js');
const { nextTick } = require('./ticks.js');

/** @type {any} Programs add and replace its members freely. */
const process = new (class process extends EventEmitter {})();

/** @type {number | undefined} */
let exitCode;

Object.defineProperties(process, {
  [Symbol.toStringTag]: { value: 'process', writable: true, configurable: true },
  exitCode: {
    enumerable: true,
    get: () => exitCode,
    /** @param {any} code */
    set(code) {
      if (code === undefined || code === null) {
        exitCode = undefined;
        return;
      }
      const number = typeof code === 'string' && code !== '' && !Number.isNaN(+code) ? +code : code;
      validateInteger(number, 'code');
      exitCode = number | 0;
    },
  },
});

Object.assign(process, {
  version: 'v26.10.0',
  platform: 'linux',
  _exiting: false,
  nextTick,
  cwd: () => binding('process').cwd(),
  /** @param {string | Error} warning @param {string} [name] */
  emitWarning: (warning, name) =>
    nextTick(() => process.emit('warning', Object.assign(new Error(`${warning}`), { name }))),
});

defineLazy(process, 'env', () => Object.fromEntries(binding('process').environment()), true);
defineLazy(process, 'pid', () => binding('process').pid(), true);
defineLazy(process, 'execPath', () => binding('process').execPath(), true);
defineLazy(process, 'execArgv', () => launch.execArgs, true);
defineLazy(process, 'argv', () => [process.execPath, ...launch.scriptArgs], true);

module.exports = { process };
