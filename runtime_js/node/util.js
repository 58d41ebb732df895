// node:util. Most programs want one or two of its functions, so each part loads on first use.
'use strict';

const { loadBuiltin } = require('../bootstrap/builtins.js');
const { absentMembers } = require('../internal/absent.js');
const { invalidArgType } = require('../internal/errors.js');
const { defineLazy } = require('../internal/lazy.js');
const { deprecate } = require('../internal/util/deprecate.js');
const { callbackify, promisify } = require('../internal/util/promisify.js');

/** The names that each file exports. */
const LAZY_PARTS = {
  'internal/util/inspect.js': 'inspect',
  'internal/util/format.js': 'format formatWithOptions',
  'internal/util/debuglog.js': 'debuglog',
  'internal/util/terminal_text.js': 'stripVTControlCharacters',
  'internal/util/diff.js': 'diff',
  'internal/util/introspection.js': 'getCallSites markPromiseAsHandled',
  'internal/util/mime.js': 'MIMEParams MIMEType',
  'internal/util/parse_args.js': 'parseArgs',
  'internal/util/parse_env.js': 'parseEnv',
  'internal/util/style_text.js': 'styleText',
  'internal/util/system.js':
    '_errnoException _exceptionWithHostPort convertProcessSignalToExitCode getSystemErrorMap ' +
    'getSystemErrorMessage getSystemErrorName',
  'internal/util/aborted.js': 'aborted',
  'web/abort.js': 'transferableAbortController transferableAbortSignal',
  'web/encoding.js': 'TextDecoder TextEncoder',
};

/**
 * @param {Function} ctor
 * @param {Function} superCtor
 */
function inherits(ctor, superCtor) {
  if (ctor === undefined || ctor === null) throw invalidArgType('ctor', 'Function', ctor);
  if (superCtor === undefined || superCtor === null) throw invalidArgType('superCtor', 'Function', superCtor);
  if (superCtor.prototype === undefined) throw invalidArgType('superCtor.prototype', 'Object', superCtor.prototype);
  Object.defineProperty(ctor, 'super_', { value: superCtor, writable: true, configurable: true });
  Object.setPrototypeOf(ctor.prototype, superCtor.prototype);
}

/**
 * @param {any} target
 * @param {any} source
 */
function _extend(target, source) {
  if (typeof source !== 'object' || source === null) return target;
  for (const key of Object.keys(source).reverse()) target[key] = source[key];
  return target;
}

/**
 * @param {unknown} a
 * @param {unknown} b
 * @param {boolean} [skipPrototype]
 */
function isDeepStrictEqual(a, b, skipPrototype) {
  return require('../internal/assert/equality.js').isDeepStrictEqual(a, b, skipPrototype);
}

/** @param {unknown} input */
function toUSVString(input) {
  return `${input}`.toWellFormed();
}

/** @type {Record<string, any>} */
const util = {
  _extend: deprecate(_extend, 'The `util._extend` API is deprecated. Please use Object.assign() instead.', 'DEP0060'),
  callbackify,
  deprecate,
  inherits,
  isArray: deprecate(
    Array.isArray,
    'The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.',
    'DEP0044',
  ),
  isDeepStrictEqual,
  promisify,
  toUSVString,
};

for (const [file, names] of Object.entries(LAZY_PARTS)) {
  for (const name of names.split(' ')) defineLazy(util, name, () => loadBuiltin(file)[name]);
}
Object.assign(util, absentMembers('util', 'debounce throttle setTraceSigInt'));
defineLazy(util, 'debug', () => require('../internal/util/debuglog.js').debuglog);
defineLazy(util, 'types', () => require('./util/types.js'));

module.exports = util;
