// How the runtime's own classes take part in structured cloning. It loads nothing else.
//
// A class that can be copied has a `[kClone]()` method, and one that can be moved has
// `[kTransfer]()`. Both return a `Description`. `[kClone]` may be `undefined`, to forbid copies.
'use strict';

/**
 * @typedef {object} Description
 * @property {string} builder The function that turns `data` back into an object, as
 *   `file:export`, for example `web/blob.js:rebuildBlob`.
 * @property {unknown} data Cloned in the object's place.
 * @property {object[]} [transfer] Ports and buffers in `data` that must move with it.
 */

const kClone = Symbol('clone');
const kTransfer = Symbol('transfer');

/** @type {WeakSet<object>} */
const untransferable = new WeakSet();

/** @param {any} value */
function markAsUntransferable(value) {
  if (Object(value) === value) untransferable.add(value);
}

/** @param {any} value */
function isMarkedAsUntransferable(value) {
  return untransferable.has(value);
}

/** @param {any} value */
function markAsUncloneable(value) {
  if (Object(value) === value) Reflect.defineProperty(value, kClone, { value: undefined, configurable: true });
}

exports.isMarkedAsUntransferable = isMarkedAsUntransferable;
exports.kClone = kClone;
exports.kTransfer = kTransfer;
exports.markAsUncloneable = markAsUncloneable;
exports.markAsUntransferable = markAsUntransferable;
