// How data moves through a writable side: one write at a time to the sink, then `_final` and `finish`.
// Programs depend on which steps wait for a tick, so each `nextTick` here is part of the contract.
'use strict';

const { nextTick } = require('../../bootstrap/ticks.js');
const { Buffer } = require('../../node/buffer.js');
const { unknownEncoding } = require('../errors.js');
const { alreadyDestroyed, alreadyFinished, streamError } = require('./errors.js');
const { errorOrDestroy, recordError } = require('./lifecycle.js');
const { invalidChunk, viewAsBuffer } = require('./options.js');

/** @typedef {import('./writable_state.js').WritableState} State */
/** @typedef {(error?: any) => void} Callback */
/** @typedef {(stream: any, state: State) => void} Step */

/** Spent slots at the front of the buffer are dropped once there are this many. */
const COMPACT_AFTER = 256;

/** @type {Callback} Stands for a write without a callback, which can often skip its tick. */
function noCallback() {}

/** @param {State} state @param {any} chunk @returns {number} */
function sizeOf(state, chunk) {
  return state.objectMode ? 1 : chunk.length;
}

/** @type {(stream: any, state: State, chunk: any, encoding: any, callback: any) => boolean | Error} */
function write(stream, state, chunk, encoding, callback) {
  if (chunk === null) throw streamError('ERR_STREAM_NULL_VALUES');
  if (typeof callback !== 'function') callback = noCallback;
  if (!state.objectMode) {
    const isText = typeof chunk === 'string';
    if (!encoding) encoding = state.defaultEncoding;
    else if (encoding === 'buffer' ? isText : !Buffer.isEncoding(encoding)) throw unknownEncoding(encoding);
    if (!isText || state.decodeStrings) {
      chunk = isText ? Buffer.from(chunk, encoding) : asBuffer(chunk);
      encoding = 'buffer';
    }
  }
  if (state.ending || state.destroyed) return refuseWrite(stream, state, callback);

  const size = sizeOf(state, chunk);
  state.pendingcb++;
  state.length += size;
  if (state.writing || state.corked > 0 || state.errored || !state.constructed) {
    state.buffered.push({ chunk, encoding, callback });
  } else {
    beginWrite(state, size, callback);
    stream._write(chunk, encoding, state.onwrite);
    state.sync = false;
  }
  if (state.length < state.highWaterMark || state.length === 0) return !state.destroyed && !state.errored;
  state.needDrain = true;
  return false;
}

/** @param {unknown} chunk */
function asBuffer(chunk) {
  if (chunk instanceof Buffer) return chunk;
  if (!ArrayBuffer.isView(chunk)) throw invalidChunk(chunk);
  return viewAsBuffer(chunk);
}

/** @type {(stream: any, state: State, callback: Callback) => Error} */
function refuseWrite(stream, state, callback) {
  const error = state.ending ? streamError('ERR_STREAM_WRITE_AFTER_END') : alreadyDestroyed('write');
  nextTick(callback, error);
  errorOrDestroy(stream, error, true);
  return error;
}

/** @type {(state: State, size: number, callback: Callback) => void} */
function beginWrite(state, size, callback) {
  state.writelen = size;
  state.writecb = callback;
  state.writing = state.sync = true;
}

/** @type {(stream: any, state: State, error: unknown) => void} The sink has called back. */
function onWritten(stream, state, error) {
  const { sync, writecb: callback } = state;
  if (callback === null) return errorOrDestroy(stream, streamError('ERR_MULTIPLE_CALLBACK'));
  state.writing = false;
  state.writecb = null;
  state.length -= state.writelen;
  state.writelen = 0;
  if (error) {
    recordError(stream, error);
    if (sync) nextTick(reportFailedWrite, stream, state, error, callback);
    else reportFailedWrite(stream, state, error, callback);
    return;
  }
  if (state.buffered.length > 0) flush(stream, state);
  if (sync) deferReport(stream, state, callback);
  else reportWrites(stream, state, callback, 1);
}

/** @type {(stream: any, state: State, callback: Callback) => void} */
function deferReport(stream, state, callback) {
  if (callback !== noCallback) {
    if (state.reportBatch?.callback === callback) {
      state.reportBatch.count++;
      return;
    }
    state.isReportScheduled = true;
    state.reportBatch = { callback, count: 1 };
    nextTick(reportBatchedWrites, stream, state, state.reportBatch);
  } else if (!state.isReportScheduled && (state.objectMode || (state.needDrain && state.length === 0))) {
    state.isReportScheduled = true;
    nextTick(reportWrites, stream, state, noCallback, 1);
  } else {
    state.pendingcb--;
    if (state.ending) finishIfDone(stream, state, true);
  }
}

/** @type {(stream: any, state: State, batch: { callback: Callback, count: number }) => void} */
function reportBatchedWrites(stream, state, batch) {
  state.reportBatch = null;
  reportWrites(stream, state, batch.callback, batch.count);
}

/** @type {(stream: any, state: State, callback: Callback, count: number) => void} */
function reportWrites(stream, state, callback, count) {
  state.isReportScheduled = false;
  if (state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit('drain');
  }
  for (let left = count; left > 0; left--) {
    state.pendingcb--;
    callback(null);
  }
  if (state.destroyed) failWaiting(state);
  if (state.ending) finishIfDone(stream, state, true);
}

/** @type {(stream: any, state: State, error: unknown, callback: Callback) => void} */
function reportFailedWrite(stream, state, error, callback) {
  state.pendingcb--;
  callback(error);
  failWaiting(state);
  errorOrDestroy(stream, error);
}

/** Tells the buffered writes, and `end`, that their turn will not come. @param {State} state */
function failWaiting(state) {
  if (state.writing) return;
  for (let index = state.bufferedIndex; index < state.buffered.length; index++) {
    const { chunk, callback } = state.buffered[index];
    state.length -= sizeOf(state, chunk);
    if (callback !== noCallback) callback(state.errored ?? alreadyDestroyed('write'));
  }
  if (state.endCallbacks !== null) callEndCallbacks(state, state.errored ?? alreadyDestroyed('end'));
  emptyBuffer(state);
}

/** @param {State} state */
function emptyBuffer(state) {
  state.buffered = [];
  state.bufferedIndex = 0;
}

/** @type {Step} Hands buffered writes to the sink. */
function flush(stream, state) {
  const count = state.buffered.length - state.bufferedIndex;
  if (count === 0 || state.corked > 0 || state.bufferProcessing || state.destroyed || !state.constructed) return;
  state.bufferProcessing = true;
  if (count > 1 && stream._writev) flushTogether(stream, state);
  else flushInTurn(stream, state);
  state.bufferProcessing = false;
}

/** @type {Step} */
function flushTogether(stream, state) {
  const writes = /** @type {State['buffered'] & { allBuffers: boolean }} */ (state.getBuffer());
  const callbacks = [];
  writes.allBuffers = true;
  for (const { encoding, callback } of writes) {
    if (encoding !== 'buffer') writes.allBuffers = false;
    if (callback !== noCallback) callbacks.push(callback);
  }
  emptyBuffer(state);
  state.pendingcb -= writes.length - 1;
  beginWrite(state, state.length, callbacks.length === 0 ? noCallback : callAll.bind(undefined, callbacks));
  stream._writev(writes, state.onwrite);
  state.sync = false;
}

/** @type {Step} */
function flushInTurn(stream, state) {
  /** @type {any[]} */
  const buffered = state.buffered;
  do {
    const { chunk, encoding, callback } = buffered[state.bufferedIndex];
    buffered[state.bufferedIndex++] = null;
    beginWrite(state, sizeOf(state, chunk), callback);
    if (state.destroyed) state.onwrite(alreadyDestroyed('write'));
    else stream._write(chunk, encoding, state.onwrite);
    state.sync = false;
  } while (state.bufferedIndex < buffered.length && !state.writing);
  const spent = state.bufferedIndex;
  if (spent === buffered.length) {
    emptyBuffer(state);
  } else if (spent > COMPACT_AFTER && spent * 2 >= buffered.length) {
    buffered.splice(0, spent);
    state.bufferedIndex = 0;
  }
}

/** @param {Callback[]} callbacks @param {unknown} error */
function callAll(callbacks, error) {
  for (const callback of callbacks) callback(error);
}

/** @param {State} state @param {unknown} error */
function callEndCallbacks(state, error) {
  const callbacks = state.endCallbacks;
  state.endCallbacks = null;
  if (callbacks !== null) callAll(callbacks, error);
}

/** @type {(stream: any, state: State, chunk: any, encoding: any, callback: any) => void} */
function end(stream, state, chunk, encoding, callback) {
  const written = chunk === null || chunk === undefined || write(stream, state, chunk, encoding, noCallback);
  if (state.corked > 0) {
    state.corked = 1;
    stream.uncork();
  }
  let error = typeof written === 'boolean' ? undefined : written;
  if (error === undefined && !state.ending && !state.errored) {
    state.ending = true;
    finishIfDone(stream, state, true);
    state.ended = true;
  } else if (typeof callback === 'function') {
    if (state.finished) error ??= alreadyFinished('end');
    else if (state.destroyed) error ??= alreadyDestroyed('end');
  }
  if (typeof callback !== 'function') return;
  if (error || state.errored || state.finished) nextTick(callback, error ?? state.errored);
  else state.endCallbacks = [...(state.endCallbacks ?? []), callback];
}

/** @param {State} state */
function canFinish(state) {
  const isIdle = state.length === 0 && !state.writing && state.buffered.length === 0;
  const isOver = state.finished || state.destroyed || state.errored || state.errorEmitted || state.closeEmitted;
  return state.ending && state.constructed && isIdle && !isOver;
}

/** @type {(stream: any, state: State, defer: boolean) => void} */
function finishIfDone(stream, state, defer) {
  if (!canFinish(state)) return;
  if (!state.finalCalled && !state.prefinished) runFinal(stream, state);
  if (state.pendingcb !== 0) return;
  state.pendingcb++;
  if (defer) nextTick(finishIfStillDone, stream, state);
  else finishIfStillDone(stream, state);
}

/** @type {Step} */
function finishIfStillDone(stream, state) {
  if (canFinish(state)) finish(stream, state);
  else state.pendingcb--;
}

/** @type {Step} */
function runFinal(stream, state) {
  state.finalCalled = true;
  if (typeof stream._final !== 'function') {
    state.prefinished = true;
    stream.emit('prefinish');
    return;
  }
  state.sync = true;
  state.pendingcb++;
  try {
    stream._final((/** @type {unknown} */ error) => onFinal(stream, state, error));
  } catch (error) {
    onFinal(stream, state, error);
  }
  state.sync = false;
}

/** @type {(stream: any, state: State, error: unknown) => void} */
function onFinal(stream, state, error) {
  if (state.prefinished) return errorOrDestroy(stream, error ?? streamError('ERR_MULTIPLE_CALLBACK'));
  state.pendingcb--;
  if (error) {
    callEndCallbacks(state, error);
    errorOrDestroy(stream, error, state.sync);
  } else if (canFinish(state)) {
    state.prefinished = true;
    stream.emit('prefinish');
    state.pendingcb++;
    nextTick(finish, stream, state);
  }
}

/** @type {Step} */
function finish(stream, state) {
  state.pendingcb--;
  state.finished = true;
  callEndCallbacks(state, null);
  stream.emit('finish');
  const reading = stream._readableState;
  const isLastSide = !reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false));
  if (state.autoDestroy && isLastSide) stream.destroy();
}

/** @type {Step} `_construct` has finished. */
function startWriting(stream, state) {
  if (!state.writing) flush(stream, state);
  finishIfDone(stream, state, false);
}

module.exports = { end, failWaiting, flush, onWritten, startWriting, write };
