// The classes of the WHATWG Streams Standard.
'use strict';

const controllers = require('../internal/web_streams/controllers.js');
const readable = require('../internal/web_streams/readable.js');
const readers = require('../internal/web_streams/readers.js');
const strategies = require('../internal/web_streams/strategies.js');
const transform = require('../internal/web_streams/transform.js');
const writable = require('../internal/web_streams/writable.js');

exports.ReadableStream = readable.ReadableStream;
exports.ReadableStreamDefaultReader = readers.ReadableStreamDefaultReader;
exports.ReadableStreamBYOBReader = readers.ReadableStreamBYOBReader;
exports.ReadableStreamBYOBRequest = controllers.ReadableStreamBYOBRequest;
exports.ReadableByteStreamController = controllers.ReadableByteStreamController;
exports.ReadableStreamDefaultController = controllers.ReadableStreamDefaultController;
exports.TransformStream = transform.TransformStream;
exports.TransformStreamDefaultController = transform.TransformStreamDefaultController;
exports.WritableStream = writable.WritableStream;
exports.WritableStreamDefaultWriter = writable.WritableStreamDefaultWriter;
exports.WritableStreamDefaultController = writable.WritableStreamDefaultController;
exports.ByteLengthQueuingStrategy = strategies.ByteLengthQueuingStrategy;
exports.CountQueuingStrategy = strategies.CountQueuingStrategy;
