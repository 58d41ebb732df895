// The globals that Node adds to the language's. Most load their file on first use.
'use strict';

const { defineLazy } = require('../internal/lazy.js');
const { loadBuiltin } = require('./builtins.js');
const { console } = require('./console.js');
const { clearImmediate, setImmediate } = require('./immediates.js');
const { process } = require('./process.js');
const { queueMicrotask } = require('./ticks.js');
const { clearInterval, clearTimeout, setInterval, setTimeout } = require('./timers.js');

/** The names that each file exports. */
const LAZY_GLOBALS = {
  'node/buffer.js': 'Buffer atob btoa',
  'web/abort.js': 'AbortController AbortSignal',
  'web/blob.js': 'Blob File',
  'web/compression_streams.js': 'CompressionStream DecompressionStream',
  'web/crypto.js': 'crypto Crypto CryptoKey SubtleCrypto',
  'web/dom_exception.js': 'DOMException QuotaExceededError',
  'web/encoding.js': 'TextEncoder TextDecoder',
  'web/encoding_streams.js': 'TextEncoderStream TextDecoderStream',
  'web/error_event.js': 'ErrorEvent',
  'web/event_target.js': 'Event EventTarget CustomEvent',
  'web/fetch.js': 'FormData Headers Request Response',
  'web/messaging.js': 'structuredClone BroadcastChannel MessageChannel MessagePort MessageEvent',
  'web/navigator.js': 'navigator Navigator',
  'web/performance.js':
    'performance Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver ' +
    'PerformanceObserverEntryList PerformanceResourceTiming',
  'web/streams.js':
    'ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest ' +
    'ReadableByteStreamController ReadableStreamDefaultController WritableStream WritableStreamDefaultController ' +
    'WritableStreamDefaultWriter TransformStream TransformStreamDefaultController ' +
    'ByteLengthQueuingStrategy CountQueuingStrategy',
  'web/url.js': 'URL URLSearchParams',
  'web/websocket.js': 'WebSocket CloseEvent',
};
const ENUMERABLE = ['atob', 'btoa', 'crypto', 'navigator', 'performance', 'structuredClone'];

/**
 * Many packages only check that it exists, which should not load an HTTP client.
 * @param {unknown} input
 * @param {unknown} [init]
 */
function fetch(input, init = undefined) {
  return loadBuiltin('web/fetch.js').fetch(input, init);
}

Object.assign(globalThis, {
  global: globalThis,
  clearImmediate,
  setImmediate,
  clearInterval,
  clearTimeout,
  setInterval,
  setTimeout,
  queueMicrotask,
  fetch,
});

Object.defineProperties(globalThis, {
  [Symbol.toStringTag]: { value: 'global', configurable: true },
  console: { value: console, writable: true, configurable: true },
  process: { value: process, writable: true, configurable: true },
});

for (const [file, names] of Object.entries(LAZY_GLOBALS)) {
  for (const name of names.split(' ')) {
    defineLazy(globalThis, name, () => loadBuiltin(file)[name], ENUMERABLE.includes(name));
  }
}

for (const schedule of [setTimeout, setImmediate]) {
  Object.defineProperty(schedule, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => loadBuiltin('node/timers/promises.js')[schedule.name],
  });
}
