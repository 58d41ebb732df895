// `t.assert`: the assertions that count towards a test's plan.
'use strict';

const assert = require('../../node/assert.js');
const { validateFunction, validateString } = require('../validators.js');

const FROM_ASSERT = `deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError match
notDeepEqual notDeepStrictEqual notEqual notStrictEqual ok partialDeepStrictEqual rejects strictEqual throws`;

/** @type {Map<string, Function>} */
const assertions = new Map(FROM_ASSERT.split(/\s/).map((name) => [name, Reflect.get(assert, name)]));

/** @param {string} name @param {Function} assertion Its `this` is the test's context. */
function register(name, assertion) {
  validateString(name, 'name');
  validateFunction(assertion, 'fn');
  assertions.set(name, assertion);
}

/** @param {object} context @param {() => void} count */
function assertionsFor(context, count) {
  const { snapshot, fileSnapshot } = require('./snapshots.js');
  const bound = Object.create(null);
  for (const [name, assertion] of [...Object.entries({ snapshot, fileSnapshot }), ...assertions]) {
    bound[name] = (/** @type {unknown[]} */ ...args) => {
      count();
      return Reflect.apply(assertion, context, args);
    };
  }
  return bound;
}

module.exports = { assertionsFor, register };
