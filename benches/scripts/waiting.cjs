// How well the loop waits: the error of a timer, and the CPU time used meanwhile.
'use strict';

const { cpuTime, reportChosen } = require('./measure.cjs');

const DELAY_MS = 5;

/** @param {number} ms */
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** @param {number} count @returns {Promise<number[]>} In microseconds. An early timer's is negative. */
async function timerErrors(count) {
  const errors = [];
  while (errors.length < count) {
    const start = performance.now();
    const end = await new Promise((done) => setTimeout(() => done(performance.now()), DELAY_MS));
    errors.push((end - start - DELAY_MS) * 1000);
  }
  return errors;
}

/** The load is an endless chain of immediates, each of which works and allocates for 100 microseconds. */
async function timerErrorsUnderLoad() {
  let next = setImmediate(function work() {
    for (const end = performance.now() + 0.1; performance.now() < end; ) JSON.parse('{"list":[1,2,3]}');
    next = setImmediate(work);
  });
  const errors = await timerErrors(200);
  clearImmediate(next);
  return errors;
}

async function cpuTimeOfASecond() {
  // Lets the work of starting up end.
  await sleep(200);
  const start = cpuTime();
  await sleep(1000);
  return cpuTime() - start;
}

reportChosen({
  errors: () => timerErrors(300),
  errorsUnderLoad: timerErrorsUnderLoad,
  idle: cpuTimeOfASecond,
  interval() {
    const interval = setInterval(() => {}, 1);
    return cpuTimeOfASecond().finally(() => clearInterval(interval));
  },
});
