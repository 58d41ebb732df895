// The two ready-made queuing strategies.
'use strict';

const { validateObject } = require('../validators.js');
const { defineInterface, inspectFields, kInspect } = require('../web_interface.js');
const { missingOption } = require('./support.js');

const BY_BYTES = { size: (/** @type {{ byteLength: number }} */ chunk) => chunk.byteLength };
const BY_COUNT = { size: () => 1 };

/** @param {any} init */
function markOf(init) {
  validateObject(init, 'init');
  if (init.highWaterMark === undefined) throw missingOption('init.highWaterMark');
  return +init.highWaterMark;
}

class ByteLengthQueuingStrategy {
  #highWaterMark;
  #size = BY_BYTES.size;

  /** @param {{ highWaterMark: number }} init */
  constructor(init) {
    this.#highWaterMark = markOf(init);
  }

  get highWaterMark() {
    return this.#highWaterMark;
  }

  get size() {
    return this.#size;
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectFields(this, { highWaterMark: this.highWaterMark }, depth, options);
  }
}

class CountQueuingStrategy {
  #highWaterMark;
  #size = BY_COUNT.size;

  /** @param {{ highWaterMark: number }} init */
  constructor(init) {
    this.#highWaterMark = markOf(init);
  }

  get highWaterMark() {
    return this.#highWaterMark;
  }

  get size() {
    return this.#size;
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectFields(this, { highWaterMark: this.highWaterMark }, depth, options);
  }
}

[ByteLengthQueuingStrategy, CountQueuingStrategy].forEach(defineInterface);

exports.ByteLengthQueuingStrategy = ByteLengthQueuingStrategy;
exports.CountQueuingStrategy = CountQueuingStrategy;
