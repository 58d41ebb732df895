// What the benchmark's scripts share. Every runtime runs them as they are, and reads one argument:
// which of the script's measurements to make.
'use strict';

const { createRequire } = require('node:module');
const path = require('node:path');

const MEASURE_FOR_MS = 400;

/**
 * The median cost of one operation in nanoseconds, over as many batches as fit, after a warm-up.
 * @param {number} size Operations in a batch.
 * @param {(size: number, done: () => void) => void} batch
 */
async function costOf(size, batch) {
  await new Promise((done) => batch(size / 10, done));
  const costs = [];
  for (const end = performance.now() + MEASURE_FOR_MS; performance.now() < end; ) {
    const start = performance.now();
    await new Promise((done) => batch(size, done));
    costs.push(((performance.now() - start) * 1e6) / size);
  }
  return costs.sort((a, b) => a - b)[costs.length >> 1];
}

/** @type {(size: number, operation: () => Promise<unknown>) => Promise<number>} One at a time. */
const costOfEach = (size, operation) =>
  costOf(size, async (count, done) => {
    for (let i = 0; i < count; i++) await operation();
    done();
  });

const costOfTurn = () =>
  costOf(20_000, (left, done) => {
    const step = () => (--left > 0 ? setImmediate(step) : done());
    setImmediate(step);
  });

/** Microseconds of CPU time that the process has used. */
function cpuTime() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** @param {unknown} figures */
const report = (figures) => console.log(JSON.stringify(figures));

/** @param {Record<string, () => unknown>} measurements */
const reportChosen = async (measurements) => report(await measurements[process.argv[2]]());

/** Loads one of the pinned packages of `make packages`. */
const requirePackage = createRequire(path.join(__dirname, '../../tests/packages/package.json'));

module.exports = { costOf, costOfEach, costOfTurn, cpuTime, report, reportChosen, requirePackage };
