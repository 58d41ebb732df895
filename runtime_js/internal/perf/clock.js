// The clock behind `performance`, and what it says about the loop.
'use strict';

const { binding } = require('../../bootstrap/builtins.js');
const { started } = require('../../bootstrap/process.js');

const core = binding('core');

/** Milliseconds since the program started. */
function now() {
  return core.now() - started.at;
}

const timeOrigin = Date.now() - now();

/** `start` is -1 until the loop has run. */
function loopFigures() {
  const [startedAt, idle, turns] = binding('perf_hooks').loopFigures();
  return { start: startedAt === undefined ? -1 : startedAt - started.at, idle, turns };
}

/** @typedef {{ idle: number, active: number, utilization: number }} Utilization */

/**
 * With one earlier result, the change since. With two, the change from the second to the first.
 * @param {Utilization} [first]
 * @param {Utilization} [second]
 * @returns {Utilization}
 */
function eventLoopUtilization(first, second) {
  const { start, idle: totalIdle } = loopFigures();
  if (start < 0) return { idle: 0, active: 0, utilization: 0 };
  const total = { idle: totalIdle, active: now() - start - totalIdle };
  const [later, earlier] = first && second ? [first, second] : [total, first];
  const idle = later.idle - (earlier?.idle ?? 0);
  const active = later.active - (earlier?.active ?? 0);
  return { idle, active, utilization: active / (idle + active) };
}

module.exports = { eventLoopUtilization, loopFigures, now, timeOrigin };
