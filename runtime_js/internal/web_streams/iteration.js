// From a ReadableStream to an async iterator, and back.
'use strict';

const { codedError } = require('../errors.js');
const { startValueSource } = require('./controllers.js');
const { ReadableCore, ReaderCore } = require('./readable_core.js');
const { ignore, misuse, strategyOf } = require('./support.js');

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** @param {ReadableCore} stream @param {boolean} preventCancel @returns {AsyncIterableIterator<any>} */
function iterate(stream, preventCancel) {
  const reader = new ReaderCore(stream, false);
  /** @type {Promise<unknown> | undefined} The latest call, while it is unanswered. Later ones go after it. */
  let ongoing;
  let unanswered = 0;

  /** @param {(answer: PromiseWithResolvers<any>) => void} step */
  function inTurn(step) {
    const answer = Promise.withResolvers();
    const previous = ongoing;
    ongoing = answer.promise;
    if (unanswered++ === 0) step(answer);
    else previous?.then(ignore, ignore).then(() => step(answer));
    return answer.promise;
  }

  /** @param {(value: any) => void} settle @param {unknown} value */
  function conclude(settle, value) {
    if (--unanswered === 0) ongoing = undefined;
    settle(value);
  }

  /** @param {PromiseWithResolvers<any>} answer */
  function next({ resolve, reject }) {
    const onClose = () => {
      reader.release();
      conclude(resolve, { done: true, value: undefined });
    };
    if (reader.stream === undefined) return onClose();
    reader.read({
      onChunk: (value) => conclude(resolve, { done: false, value }),
      onClose,
      onError(error) {
        reader.release();
        conclude(reject, error);
      },
    });
  }

  /** @param {unknown} value */
  const stop = (value) =>
    inTurn(({ resolve, reject }) => {
      const cancelled = reader.stream && !preventCancel ? stream.cancel(value) : Promise.resolve();
      reader.release();
      cancelled.then(
        () => conclude(resolve, { done: true, value }),
        (error) => conclude(reject, error),
      );
    });

  return /** @type {any} */ ({ __proto__: AsyncIteratorPrototype, next: () => inTurn(next), return: stop });
}

/** @param {any} result @param {string} method */
function checkResult(result, method) {
  if (Object(result) === result) return result;
  throw misuse(`The promise returned by the iterator.${method}() method must fulfill with an object`);
}

/** @param {any} iterable */
function streamFrom(iterable) {
  const open = iterable?.[Symbol.asyncIterator];
  const isAsync = open !== undefined && open !== null;
  const method = isAsync ? open : iterable?.[Symbol.iterator];
  if (typeof method !== 'function')
    throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(iterable)} must be iterable`);
  const iterator = method.call(iterable);
  if (Object(iterator) !== iterator) throw misuse('The iterator method must return an object');
  const { next } = iterator;

  async function pull() {
    const { done, value } = checkResult(await next.call(iterator), 'next');
    if (done) source.close();
    else source.enqueue(isAsync ? value : await value);
  }
  /** @param {unknown} reason */
  async function cancel(reason) {
    const close = iterator.return;
    if (close !== undefined && close !== null) checkResult(await close.call(iterator, reason), 'return');
  }
  const source = startValueSource(new ReadableCore(), { pull, cancel }, strategyOf(undefined, 0));
  return source.stream;
}

module.exports = { iterate, streamFrom };
