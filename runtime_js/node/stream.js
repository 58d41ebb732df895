// node:stream. The module is the base class, and each member loads on first use.
'use strict';

const { defineLazy } = require('../internal/lazy.js');
const { Stream } = require('../internal/stream/legacy.js');

/** @template Form @param {Form} callbackForm @param {'pipeline' | 'finished'} name */
function withPromiseForm(callbackForm, name) {
  return Object.defineProperty(callbackForm, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => require('./stream/promises.js')[name],
  });
}

const MEMBERS = {
  isDestroyed: () => require('../internal/stream/state.js').isDestroyed,
  isDisturbed: () => require('../internal/stream/state.js').isDisturbed,
  isErrored: () => require('../internal/stream/state.js').isErrored,
  isReadable: () => require('../internal/stream/state.js').isReadable,
  isWritable: () => require('../internal/stream/state.js').isWritable,
  Readable: () => require('../internal/stream/readable.js').Readable,
  Writable: () => require('../internal/stream/writable.js').Writable,
  Duplex: () => require('../internal/stream/duplex.js').Duplex,
  Transform: () => require('../internal/stream/transform.js').Transform,
  PassThrough: () => require('../internal/stream/transform.js').PassThrough,
  duplexPair: () => require('../internal/stream/duplex_pair.js').duplexPair,
  pipeline: () => withPromiseForm(require('../internal/stream/pipeline.js').pipeline, 'pipeline'),
  addAbortSignal: () => require('../internal/stream/destroy.js').addAbortSignal,
  finished: () => withPromiseForm(require('../internal/stream/finished.js').finished, 'finished'),
  destroy: () => require('../internal/stream/destroy.js').destroyStream,
  compose: () => require('../internal/stream/compose.js').compose,
  setDefaultHighWaterMark: () => require('../internal/stream/options.js').setDefaultHighWaterMark,
  getDefaultHighWaterMark: () => require('../internal/stream/options.js').getDefaultHighWaterMark,
  promises: () => require('./stream/promises.js'),
  Stream: () => Stream,
  _isArrayBufferView: () => ArrayBuffer.isView,
  _isUint8Array: () => require('./util/types.js').isUint8Array,
  _uint8ArrayToBuffer: () => require('../internal/stream/options.js').viewAsBuffer,
};

for (const [name, load] of Object.entries(MEMBERS)) defineLazy(Stream, name, load);

module.exports = /** @type {typeof Stream & { [Name in keyof typeof MEMBERS]: ReturnType<(typeof MEMBERS)[Name]> }} */ (
  Stream
);
