// What makes a class look like a Web IDL interface.
'use strict';

const kInspect = Symbol.for('nodejs.util.inspect.custom');

/** @param {object} owner @param {string[]} skipped */
function makeEnumerable(owner, skipped) {
  for (const name of Object.getOwnPropertyNames(owner)) {
    if (!skipped.includes(name)) Object.defineProperty(owner, name, { enumerable: true });
  }
}

/** @param {Function} Class Its members become enumerable, and it gets a string tag. */
function exposeInterface(Class, tag = Class.name) {
  makeEnumerable(Class, ['length', 'name', 'prototype']);
  makeEnumerable(Class.prototype, ['constructor']);
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: tag, configurable: true });
}

/**
 * Prints an instance as its name and the given fields.
 * @param {string} name
 * @param {object} fields
 * @param {any} options What `inspect` passes to a custom method.
 */
function inspectFields(name, fields, options) {
  return `${name} ${require('./util/inspect.js').inspect(fields, options)}`;
}

exports.exposeInterface = exposeInterface;
exports.inspectFields = inspectFields;
exports.kInspect = kInspect;
