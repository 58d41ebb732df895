// Everything that Rust calls. Requiring this file is the whole bootstrap.
'use strict';

const { codedError } = require('../internal/errors.js');
const { connect } = require('./builtins.js');
const { counters } = require('./counters.js');
const { emitBeforeExit, emitExit } = require('./exit.js');
const { runImmediates } = require('./immediates.js');
const { runMain } = require('./main.js');
const { onRejected, onRejectionHandled } = require('./rejections.js');
const { deliver, smallRead } = require('./resources.js');
const { drain, ticks } = require('./ticks.js');
const { firstTurnDeadline, runTimers } = require('./timers.js');
const { drainAfterEngineTask, onUncaught } = require('./uncaught.js');

require('./globals.js');
require('./signals.js');
require('./stdio.js');

/** @type {Record<string, ErrorConstructor>} */
const errorClasses = { Error, RangeError, SyntaxError, TypeError, URIError };

module.exports = {
  // A program's life, in order.
  connect,
  runMain,
  runWorker: () => require('../internal/worker/main.js').runWorker(),
  drain,
  firstTurnDeadline,
  emitBeforeExit,
  emitExit,
  noticeTermination() {},

  // The loop.
  counters: counters.buffer,
  runTimers,
  runImmediates,
  deliver,
  smallRead,
  drainAfterEngineTask,

  /** @param {string} specifier @param {unknown} referrer @param {Record<string, string>} attributes */
  importDynamically: (specifier, referrer, attributes) =>
    require('../internal/modules/dynamic_import.js').importDynamically(specifier, referrer, attributes),

  // The watchdog and the explorer.
  ticks,
  describeResource: (/** @type {number} */ id) => require('../internal/control/labels.js').describeResource(id),
  upcoming: (/** @type {number} */ until) => require('../internal/control/labels.js').upcoming(until),

  // Failures.
  onUncaught,
  onRejected,
  onRejectionHandled,
  /** @param {[className: string, code: string, message: string]} details */
  makeCodedError: (details) => codedError(errorClasses[details[0]], details[1], details[2]),
  /** @param {[errno: number, syscall: string, paths: string[]]} details */
  makeSystemError: (details) =>
    require('../internal/system_errors.js').systemError(details[0], details[1], details[2][0], details[2][1]),
};
