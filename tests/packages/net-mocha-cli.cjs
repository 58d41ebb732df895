// Runs a CommonJS and ES module test suite through the mocha CLI, with passing, failing and timed-out tests.
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { promisify } = require('node:util');

const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'mocha-')));
fs.mkdirSync(path.join(dir, 'test'));
const files = {
  'package.json': '{}',
  '.mocharc.json': '{ "require": "./setup.cjs", "reporter": "json", "timeout": 60000 }',
  'setup.cjs': 'exports.mochaHooks = { beforeEach() { this.cart = [3, 4]; } };',
  'sum.cjs': 'exports.sum = (list) => list.reduce((a, b) => a + b, 0);',
  'test/a.spec.cjs': `const assert = require('assert');
const { sum } = require('../sum.cjs');
describe('cart', function () {
  it('adds up', function () { assert.strictEqual(sum(this.cart), 7); });
  it('calls back', (done) => { setImmediate(done); });
  it.skip('is not written yet');
  it('bad: deep diff', () => assert.deepStrictEqual({ a: 1, list: [1, 2] }, { a: 1, list: [1, '2'] }));
  it('bad: throws later', (done) => { setTimeout(() => { throw new TypeError('from a timer'); }, 1); });
  it('bad: hangs', function (done) { this.timeout(20); });
});`,
  'test/b.spec.mjs': `import assert from 'node:assert/strict';
import { sum } from '../sum.cjs';
const zero = await Promise.resolve(0);
describe('esm', () => {
  it('imports named CommonJS exports', () => assert.equal(sum([]), zero));
  it('rejects', () => assert.rejects(async () => sum(null), TypeError));
  it('bad: no throw', () => assert.throws(() => sum([1]), RangeError));
});`,
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(dir, name), text);

async function mocha(...args) {
  const bin = path.join(path.dirname(require.resolve('mocha/package.json')), 'bin/mocha.js');
  const result = await promisify(execFile)(process.execPath, [bin, ...args], { cwd: dir }).catch((error) => error);
  console.log(['mocha', ...args].join(' '), '->', result.code ?? 0);
  return result.stdout.replaceAll(dir + path.sep, '');
}
(async () => {
  const report = JSON.parse(await mocha());
  console.log(
    report.passes.map((t) => t.fullTitle),
    'pending',
    report.stats.pending,
  );
  for (const { fullTitle, err } of report.failures) {
    console.log(
      `# ${fullTitle} [${err.code} ${err.operator}] at ${err.stack.match(/test\/\w\.spec\.\w+:\d+/)?.[0]}\n${err.message}`,
    );
  }
  console.log(await mocha('--reporter', 'tap', '--grep', 'bad:', '--invert'));
})().finally(() => fs.rmSync(dir, { recursive: true }));
