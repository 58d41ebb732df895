// The loop's own costs: turns, ticks and timers.
'use strict';

const { costOf, costOfTurn, reportChosen } = require('./measure.cjs');

/** @typedef {Parameters<typeof costOf>[1]} Batch */

/** @type {Batch} */
function chainTicks(left, done) {
  const step = () => (--left > 0 ? process.nextTick(step) : done());
  process.nextTick(step);
}

/** @type {Batch} */
function alternateTicksAndPromises(left, done) {
  const afterTick = () => Promise.resolve().then(afterPromise);
  const afterPromise = () => (--left > 0 ? process.nextTick(afterTick) : done());
  process.nextTick(afterTick);
}

/** @type {Batch} */
function queueTicks(count, done) {
  let left = count;
  const callback = () => --left === 0 && done();
  for (let i = 0; i < count; i++) process.nextTick(callback);
}

/** @type {Batch} */
function setAndClearTimers(count, done) {
  const timers = [];
  for (let i = 0; i < count; i++) timers.push(setTimeout(done, 60_000 + (i % 5000)));
  for (const timer of timers) clearTimeout(timer);
  done();
}

/** @type {Batch} */
function setAndFireTimers(count, done) {
  let left = count;
  const callback = () => --left === 0 && done();
  for (let i = 0; i < count; i++) setTimeout(callback, 1);
}

/** @type {(size: number, batch: Batch) => Promise<{ cost: number, growth: number }>} */
async function costAndGrowth(size, batch) {
  const costOfATenth = await costOf(size / 10, batch);
  const cost = await costOf(size, batch);
  return { cost, growth: cost / costOfATenth };
}

reportChosen({
  turn: costOfTurn,
  tick: () => costOf(500_000, chainTicks),
  alternate: () => costOf(200_000, alternateTicksAndPromises),
  queuedTicks: () => costAndGrowth(1_000_000, queueTicks),
  clear: () => costOf(1_000_000, setAndClearTimers),
  fire: () => costAndGrowth(500_000, setAndFireTimers),
});
