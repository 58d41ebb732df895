const assert = require('node:assert');

async function show(action) {
  try {
    await action();
    console.log('passed');
  } catch (error) {
    console.log(error.name, error.code, error.operator, error.generatedMessage, JSON.stringify(error.message));
  }
}

const throwing = (value) => () => {
  throw value;
};
const failure = Object.assign(new RangeError('too far'), { code: 'FAR' });
const cyclic = () => {
  const node = { children: [] };
  node.children.push({ parent: node });
  return node;
};
const long = (last) => [...Array(60).keys(), last];
const full = new assert.Assert({ diff: 'full', skipPrototype: true });

const cases = [
  () => assert.throws(() => {}),
  () => assert.throws(() => {}, TypeError, 'with a note'),
  () => assert.throws(throwing(failure), RangeError),
  () => assert.throws(throwing(failure), TypeError),
  () => assert.throws(throwing(5), TypeError),
  () => assert.throws(throwing(failure), /near/),
  () => assert.throws(throwing(failure), { code: 'FAR', message: /far/ }),
  () => assert.throws(throwing(failure), { code: 'NEAR', message: /far/, missing: undefined }),
  () => assert.throws(throwing(failure), { code: 'NEAR' }, 'custom'),
  () => assert.throws(throwing(failure), new RangeError('other')),
  () => assert.throws(throwing('text'), { code: 1 }),
  () => assert.throws(throwing('text'), { code: 1 }, 'custom'),
  () => assert.throws(throwing(failure), {}),
  () => assert.throws(throwing(failure), () => 1),
  () => assert.throws(throwing(failure), 'too far'),
  () => assert.throws(throwing(failure), 'a', 'b'),
  () => assert.throws(throwing(failure), 5),
  () => assert.throws(5),
  () => assert.doesNotThrow(throwing(failure), 'note'),
  () => assert.doesNotThrow(throwing(failure), TypeError),
  () => assert.doesNotThrow(throwing(failure), {}),
  () => assert.rejects(Promise.resolve()),
  () => assert.rejects(() => 1),
  () => assert.rejects(1),
  () => assert.rejects(throwing(failure)),
  () => assert.rejects(Promise.reject(failure), { name: 'RangeError' }),
  () => assert.doesNotReject(Promise.reject(failure)),
  () => assert.ifError(failure),
  () => assert.ifError(0),
  () => assert.fail(),
  () => assert.fail(failure),
  () => assert.match('abc', /x/),
  () => assert.doesNotMatch('abc', /b/),
  () => assert.match('abc', 'b'),
  () => assert(failure.code === ')' || typeof failure === 'string'),
  () => assert.strict.ok(null),
  () => assert.ok(),
  () => assert.ok(0, '%s of %d', 'one', 2),
  () => assert.equal(1, 2, (actual, expected) => `${actual} is not ${expected}`),
  () => assert.equal(1),
  () => assert.deepStrictEqual(cyclic(), cyclic()),
  () => assert.deepStrictEqual(cyclic(), { children: [{ parent: {} }] }),
  () => assert.deepStrictEqual(new URL('http://a.test'), new URL('http://a.test/')),
  () => assert.notDeepStrictEqual(long(1), long(1)),
  () => assert.strictEqual(long(1), long(1)),
  () => assert.deepEqual('a'.repeat(600), 'b'),
  () => assert.strictEqual(`${'line\n'.repeat(20)}a`, `${'line\n'.repeat(20)}b`),
  () => assert.strictEqual(Math.min, Math.max),
  () => full.notDeepEqual(long(1), long(1)),
  () => full.deepEqual(new (class A {})(), {}),
  () => new assert.Assert({ diff: 'other' }),
];

(async () => {
  for (const action of cases) await show(action);
})();
