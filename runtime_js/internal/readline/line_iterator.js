// `for await (const line of lines)`
'use strict';

/** Reading stops while this many lines wait. */
const MAX_WAITING_LINES = 1024;

const asyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** @param {import('./interface.js').Interface} source */
function iterateLines(source) {
  /** @type {string[]} */
  let lines = [];
  let taken = 0;
  /** @type {PromiseWithResolvers<IteratorResult<string>>[]} */
  const readers = [];
  /** @type {{ error: unknown } | undefined} */
  let failure;
  let isFinished = false;
  let hasPaused = false;

  /** @param {string} value */
  function onLine(value) {
    if (readers.length > 0) readers.shift()?.resolve({ value, done: false });
    else if (lines.push(value) - taken > MAX_WAITING_LINES && !hasPaused && !source.closed) {
      hasPaused = true;
      source.pause();
    }
  }

  /** @param {unknown} error */
  function onError(error) {
    if (readers.length > 0) readers.shift()?.reject(error);
    else failure = { error };
    finish();
  }

  /** @returns {Promise<IteratorResult<string>>} */
  function finish() {
    isFinished = true;
    source.off('line', onLine).off('error', onError).off('close', finish);
    for (const reader of readers.splice(0)) reader.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  }

  function takeLine() {
    const value = lines[taken++];
    if (taken === lines.length) {
      [lines, taken] = [[], 0];
      if (hasPaused && !source.closed) source.resume();
      hasPaused = false;
    }
    return value;
  }

  function next() {
    if (taken < lines.length) return Promise.resolve({ value: takeLine(), done: false });
    if (failure !== undefined) {
      const { error } = failure;
      failure = undefined;
      return Promise.reject(error);
    }
    if (isFinished) return finish();
    readers.push(Promise.withResolvers());
    return readers[readers.length - 1].promise;
  }

  source.on('line', onLine).on('error', onError).on('close', finish);
  return Object.setPrototypeOf({ next, return: finish, throw: onError }, asyncIteratorPrototype);
}

module.exports = { iterateLines };
