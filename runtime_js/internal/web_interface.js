// Gives a class the outward shape of a web interface.
'use strict';

const kInspect = Symbol.for('nodejs.util.inspect.custom');

/** Its members become enumerable, and its name the string tag. @param {Function} Class */
function defineInterface(Class) {
  const { prototype } = Class;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (name !== 'constructor') Object.defineProperty(prototype, name, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
}

/**
 * The body of a `[kInspect]` method.
 * @param {object} instance
 * @param {object} fields
 * @param {number} depth
 * @param {any} options
 * @returns {unknown}
 */
function inspectFields(instance, fields, depth, options) {
  if (depth < 0) return instance;
  const inner = { ...options, depth: Number.isInteger(options?.depth) ? options.depth - 1 : null };
  return `${instance.constructor.name} ${require('./util/inspect.js').inspect(fields, inner)}`;
}

exports.defineInterface = defineInterface;
exports.inspectFields = inspectFields;
exports.kInspect = kInspect;
