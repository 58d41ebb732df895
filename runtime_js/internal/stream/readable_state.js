// The state of a readable side, and its buffer. Packages read these fields, so they have Node's names.
'use strict';

const { Buffer } = require('../../node/buffer.js');
const { defaultEncodingOf, highWaterMarkOf } = require('./options.js');

/** Spent slots at the front of the buffer are dropped once there are this many. */
const COMPACT_AFTER = 1024;

class ReadableState {
  /**
   * @param {any} [options]
   * @param {unknown} [_stream]
   * @param {boolean} [isDuplex]
   */
  constructor(options, _stream, isDuplex) {
    this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.readableObjectMode));
    this.highWaterMark = highWaterMarkOf(options, this.objectMode, isDuplex ? 'readableHighWaterMark' : undefined);
    /** @type {any[]} The chunks from `bufferIndex` on are unread. */
    this.buffer = [];
    this.bufferIndex = 0;
    /** In bytes, characters or objects. */
    this.length = 0;
    /** @type {any[]} */
    this.pipes = [];
    /** @type {any} The full destination, or with `multiAwaitDrain` the set of them. */
    this.awaitDrainWriters = null;
    this.multiAwaitDrain = false;
    /** @type {boolean | null} Null until something has asked for data or refused it. */
    this.flowing = null;
    this.paused = false;
    this.resumeScheduled = false;
    /** `_read` was called and has not pushed yet. */
    this.reading = false;
    this.readingMore = false;
    /** Inside `_read`, or before its first call: events must wait for a tick. */
    this.sync = true;
    /** A reader found too little, and waits for `readable`. */
    this.needReadable = false;
    this.emittedReadable = false;
    this.readableListening = false;
    this.dataListening = false;
    this.dataEmitted = false;
    /** The source has pushed null. */
    this.ended = false;
    /** The source ended while nobody was reading, so the first `readable` listener is told. */
    this.endUnannounced = false;
    this.endScheduled = false;
    this.endEmitted = false;
    this.constructed = true;
    this.destroyed = false;
    /** @type {any} */
    this.errored = null;
    this.errorEmitted = false;
    this.closed = false;
    this.closeEmitted = false;
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    /** @type {boolean | undefined} False for a duplex without this side. */
    this.readable = undefined;
    this.defaultEncoding = defaultEncodingOf(options);
    /** @type {any} */
    this.decoder = options?.encoding ? makeDecoder(options.encoding) : null;
    /** @type {string | null} */
    this.encoding = options?.encoding || null;
  }

  get pipesCount() {
    return this.pipes.length;
  }
}

/** @param {any} encoding @returns {any} */
function makeDecoder(encoding) {
  const { StringDecoder } = require('../../node/string_decoder.js');
  return new StringDecoder(encoding);
}

/** Decodes what is buffered, and all that follows. @param {ReadableState} state @param {unknown} encoding */
function startDecoding(state, encoding) {
  const decoder = makeDecoder(encoding);
  state.decoder = decoder;
  state.encoding = decoder.encoding;
  let text = '';
  for (const chunk of state.buffer.slice(state.bufferIndex)) text += decoder.write(chunk);
  if (state.ended) text += decoder.end();
  state.buffer = text === '' ? [] : [text];
  state.bufferIndex = 0;
  state.length = text.length;
}

/**
 * @param {ReadableState} state
 * @param {any} chunk
 * @param {boolean} atFront
 */
function store(state, chunk, atFront) {
  state.length += state.objectMode ? 1 : chunk.length;
  if (!atFront) state.buffer.push(chunk);
  else if (state.bufferIndex > 0) state.buffer[--state.bufferIndex] = chunk;
  else state.buffer.unshift(chunk);
}

/**
 * How much a `read` can have now.
 * @param {ReadableState} state
 * @param {number} wanted NaN leaves the choice to the stream.
 */
function available(state, wanted) {
  const { length } = state;
  if (wanted <= 0 || (length === 0 && state.ended)) return 0;
  if (state.objectMode) return 1;
  if (wanted <= length) return wanted;
  if (wanted > length) return state.ended ? length : 0;
  // Joining text is cheap. Joining bytes is a copy, which is made only on request.
  return length > 0 && (state.flowing || !state.decoder) ? state.buffer[state.bufferIndex].length : length;
}

/**
 * Removes data from the buffer. The caller adjusts `length`.
 * @param {number} size
 * @param {ReadableState} state
 */
function take(size, state) {
  if (state.length === 0) return null;
  if (state.objectMode) return takeChunk(state);
  const total = size > 0 && size < state.length ? size : state.length;
  if (state.buffer[state.bufferIndex].length >= total) return takeUpTo(state, total);
  if (state.decoder) {
    let text = '';
    while (text.length < total) text += takeUpTo(state, total - text.length);
    return text;
  }
  const bytes = Buffer.allocUnsafe(total);
  for (let filled = 0; filled < total && state.buffer.length > 0; ) {
    const part = takeUpTo(state, total - filled);
    bytes.set(part, filled);
    filled += part.length;
  }
  return bytes;
}

/** @param {ReadableState} state @param {number} limit */
function takeUpTo(state, limit) {
  const chunk = state.buffer[state.bufferIndex];
  if (chunk.length <= limit) return takeChunk(state);
  state.buffer[state.bufferIndex] = chunk.slice(limit);
  return chunk.slice(0, limit);
}

/** @param {ReadableState} state */
function takeChunk(state) {
  const { buffer, bufferIndex } = state;
  if (buffer.length === 1) return buffer.pop();
  const chunk = buffer[bufferIndex];
  const spent = bufferIndex + 1;
  buffer[bufferIndex] = null;
  if (spent === buffer.length) {
    buffer.length = state.bufferIndex = 0;
  } else if (spent > COMPACT_AFTER && spent * 2 > buffer.length) {
    buffer.splice(0, spent);
    state.bufferIndex = 0;
  } else {
    state.bufferIndex = spent;
  }
  return chunk;
}

exports.available = available;
exports.ReadableState = ReadableState;
exports.startDecoding = startDecoding;
exports.store = store;
exports.take = take;
