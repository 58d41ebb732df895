// How data moves through a readable side: in from the source, out to the consumer, then the end.
// Programs depend on which steps wait for a tick, so each `nextTick` here is part of the contract.
'use strict';

const { nextTick } = require('../../bootstrap/ticks.js');
const { Buffer } = require('../../node/buffer.js');
const { outOfRange } = require('../errors.js');
const { streamError } = require('./errors.js');
const { errorOrDestroy } = require('./lifecycle.js');
const { invalidChunk, viewAsBuffer } = require('./options.js');
const { available, store, take } = require('./readable_state.js');

/** @typedef {import('./readable_state.js').ReadableState} State */
/** @typedef {(stream: any, state: State) => void} Step */

const MAX_READ_SIZE = 2 ** 30;

/** @param {State} state */
function hasRoom(state) {
  return !state.ended && (state.length < state.highWaterMark || state.length === 0);
}

/** @param {any} stream @param {unknown} error */
function refuse(stream, error) {
  errorOrDestroy(stream, error);
  return false;
}

/** @type {(stream: any, state: State, chunk: any, encoding: any) => boolean} */
function push(stream, state, chunk, encoding) {
  if (chunk === null) return endSource(stream, state);
  let isDecoded = Boolean(encoding);
  if (!state.objectMode) {
    isDecoded = false;
    if (typeof chunk === 'string') {
      encoding ||= state.defaultEncoding;
      isDecoded = encoding === state.encoding;
      if (!isDecoded) chunk = Buffer.from(chunk, encoding);
    } else if (!(chunk instanceof Buffer) && chunk !== undefined) {
      if (!ArrayBuffer.isView(chunk)) return refuse(stream, invalidChunk(chunk));
      chunk = viewAsBuffer(chunk);
    }
    if (chunk === undefined || chunk.length === 0) return pushNothing(stream, state);
  }
  if (state.ended) return refuse(stream, streamError('ERR_STREAM_PUSH_AFTER_EOF'));
  if (state.destroyed || state.errored) return false;
  state.reading = false;
  if (state.decoder && !isDecoded) {
    chunk = state.decoder.write(chunk);
    if (chunk.length === 0 && !state.objectMode) return pushNothing(stream, state);
  }
  return accept(stream, state, chunk, false);
}

/** An empty push answers `_read`, which can then be asked again. @param {any} stream @param {State} state */
function pushNothing(stream, state) {
  state.reading = false;
  scheduleFill(stream, state);
  return hasRoom(state);
}

/** @type {(stream: any, state: State, chunk: any, encoding: any) => boolean} */
function unshift(stream, state, chunk, encoding) {
  if (chunk === null) return endSource(stream, state);
  if (!state.objectMode) {
    if (typeof chunk === 'string') chunk = recode(chunk, encoding || state.defaultEncoding, state.encoding);
    else if (ArrayBuffer.isView(chunk)) chunk = viewAsBuffer(chunk);
    else if (chunk !== undefined) return refuse(stream, invalidChunk(chunk));
    if (chunk === undefined || chunk.length === 0) return hasRoom(state);
  }
  if (state.endEmitted) return refuse(stream, streamError('ERR_STREAM_UNSHIFT_AFTER_END_EVENT'));
  return !state.destroyed && !state.errored && accept(stream, state, chunk, true);
}

/** @type {(text: string, from: any, to: any) => unknown} Gives bytes if there is no `to`. */
function recode(text, from, to) {
  if (from === to) return text;
  const bytes = Buffer.from(text, from);
  return to ? bytes.toString(to) : bytes;
}

/** @type {(stream: any, state: State, chunk: any, atFront: boolean) => boolean} */
function accept(stream, state, chunk, atFront) {
  if (state.flowing && state.dataListening && !state.sync && state.length === 0) {
    forgetFullDestinations(state);
    state.dataEmitted = true;
    stream.emit('data', chunk);
  } else {
    store(state, chunk, atFront);
    if (state.needReadable) scheduleReadable(stream, state);
  }
  scheduleFill(stream, state);
  return hasRoom(state);
}

/** Each destination says anew, for each chunk, whether it is full. @param {State} state */
function forgetFullDestinations(state) {
  if (state.multiAwaitDrain) state.awaitDrainWriters.clear();
  else state.awaitDrainWriters = null;
}

/** @param {any} stream @param {State} state */
function endSource(stream, state) {
  state.reading = false;
  if (state.ended) return false;
  const rest = state.decoder?.end();
  if (rest) store(state, rest, false);
  state.ended = true;
  if (!state.sync) {
    state.needReadable = false;
    state.emittedReadable = true;
    announceReadable(stream, state);
  } else if (state.flowing || state.needReadable || stream.listenerCount('readable') > 0) {
    scheduleReadable(stream, state);
  } else {
    state.endUnannounced = true;
  }
  return false;
}

/**
 * @param {any} stream
 * @param {State} state
 * @param {number} wanted Zero only prompts the source, and NaN takes what is handy.
 */
function read(stream, state, wanted) {
  if (wanted > state.highWaterMark) {
    if (wanted > MAX_READ_SIZE) throw outOfRange('size', '<= 1GiB', wanted);
    state.highWaterMark = 2 ** (32 - Math.clz32(wanted - 1));
  }
  if (wanted !== 0) {
    state.emittedReadable = state.endUnannounced = false;
  } else if (state.needReadable && !hasRoom(state)) {
    if (state.length === 0) scheduleEnd(stream, state);
    else scheduleReadable(stream, state);
    return null;
  }

  let size = available(state, wanted);
  if (size === 0 && state.ended) {
    if (state.length === 0) scheduleEnd(stream, state);
    return null;
  }
  const runsLow = state.needReadable || state.length === 0 || state.length - size < state.highWaterMark;
  if (runsLow && askSource(stream, state)) size = available(state, wanted);

  const chunk = size > 0 ? take(size, state) : null;
  if (chunk === null) {
    size = 0;
    if (state.length <= state.highWaterMark) state.needReadable = true;
  } else {
    state.length -= size;
    forgetFullDestinations(state);
  }
  if (state.length === 0) {
    if (!state.ended) state.needReadable = true;
    else if (size !== wanted) scheduleEnd(stream, state);
  }
  if (chunk !== null && !state.errorEmitted && !state.closeEmitted) {
    state.dataEmitted = true;
    stream.emit('data', chunk);
  }
  return chunk;
}

/** @param {any} stream @param {State} state @returns {boolean} Whether the source has answered at once. */
function askSource(stream, state) {
  if (state.reading || state.ended || state.destroyed || state.errored || !state.constructed) return false;
  state.reading = state.sync = true;
  if (state.length === 0) state.needReadable = true;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    errorOrDestroy(stream, error);
  }
  state.sync = false;
  return !state.reading;
}

/** @type {Step} */
function scheduleReadable(stream, state) {
  state.needReadable = false;
  if (state.emittedReadable) return;
  state.emittedReadable = true;
  nextTick(announceReadable, stream, state);
}

/** @type {Step} */
function announceReadable(stream, state) {
  if (!state.destroyed && !state.errored && (state.length > 0 || state.ended)) {
    stream.emit('readable');
    state.emittedReadable = false;
  }
  if (!state.flowing && !state.ended && state.length <= state.highWaterMark) state.needReadable = true;
  flow(stream, state);
}

/** @type {Step} */
function scheduleFill(stream, state) {
  if (state.readingMore || state.reading || !state.constructed) return;
  state.readingMore = true;
  nextTick(fill, stream, state);
}

/** @type {Step} Reads ahead, for as long as the source answers at once. */
function fill(stream, state) {
  while (!state.reading && !state.ended) {
    const { length } = state;
    if (length >= state.highWaterMark && !(state.flowing && length === 0)) break;
    stream.read(0);
    if (state.length === length) break;
  }
  state.readingMore = false;
}

/** @type {Step} */
function flow(stream, state) {
  while (state.flowing && stream.read() !== null);
}

/** @type {Step} */
function resume(stream, state) {
  if (state.destroyed) return;
  state.paused = false;
  if (state.flowing) return;
  // A `readable` listener keeps control of the pace.
  state.flowing = !state.readableListening;
  if (state.resumeScheduled) return;
  state.resumeScheduled = true;
  nextTick(startFlow, stream, state);
}

/** @type {Step} */
function startFlow(stream, state) {
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit('resume');
  flow(stream, state);
  if (state.flowing && !state.reading) stream.read(0);
}

/** @type {Step} The first `readable` listener has come. */
function startPulling(stream, state) {
  state.readableListening = state.needReadable = true;
  state.flowing = state.emittedReadable = false;
  if (state.length > 0) return scheduleReadable(stream, state);
  if (state.endUnannounced) {
    state.endUnannounced = false;
    scheduleReadable(stream, state);
  }
  if (!state.reading) nextTick(() => stream.read(0));
}

/** @type {Step} A `readable` listener has gone, so the stream may flow again. */
function reconsiderMode(stream, state) {
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.resumeScheduled && !state.paused) state.flowing = true;
  else if (state.dataListening) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

/** @type {Step} */
function scheduleEnd(stream, state) {
  if (state.endEmitted || state.endScheduled) return;
  state.endScheduled = true;
  nextTick(announceEnd, stream, state);
}

/** @type {Step} */
function announceEnd(stream, state) {
  state.endScheduled = false;
  // An `unshift` may have come in between.
  if (state.length > 0 || state.errored || state.closeEmitted || state.endEmitted) return;
  state.endEmitted = true;
  stream.emit('end');
  if (stream.allowHalfOpen === false && stream.writable) return nextTick(endWritableSide, stream);
  const writing = stream._writableState;
  const isLastSide = !writing || (writing.autoDestroy && (writing.finished || writing.writable === false));
  if (state.autoDestroy && isLastSide) stream.destroy();
}

/** @param {any} stream */
function endWritableSide(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

/** @type {Step} `_construct` has finished. */
function startReading(stream, state) {
  if (state.needReadable) scheduleFill(stream, state);
}

module.exports = { push, read, reconsiderMode, resume, startPulling, startReading, unshift };
