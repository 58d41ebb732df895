// Compares pairs of nearly equal values in every way, and checks the verdicts and the messages.
const assert = require('node:assert');
const { attempt, below, pick, report, several } = require('../util/fixtures/random.cjs');

Error.stackTraceLimit = 0;
const symbol = Symbol('s');
const PRIMITIVES = [
  0,
  -0,
  1,
  '1',
  2,
  NaN,
  null,
  undefined,
  true,
  '',
  'some longer text',
  'some longer test',
  'a\nb',
  1n,
];
class Thing {}

const BUILDERS = [
  (items) => items,
  (items) => [...items, 1, 2, 3, 4, 5, 6, 7, 8, ...items],
  (items) => Object.fromEntries(items.map((item, index) => [`k${index}`, item])),
  (items) => Object.assign(new Thing(), items),
  (items) => new Set(items),
  (items) => new Map(items.map((item, index) => [item, index % 2])),
  (items) => new Map(items.entries()),
  ([cause]) => new Error('failed', { cause }),
  ([value]) => ({ [symbol]: value }),
  ([value]) => Object.assign([], { 2: value }),
  (items) => new Date(items.length),
  (items) => Uint8Array.from(items, (item) => (typeof item === 'number' ? item : 9)),
  ([value]) => Object(value),
];

function pair(depth) {
  if (depth === 0 || below(4) === 0) {
    const value = pick(PRIMITIVES);
    return [value, below(4) === 0 ? pick(PRIMITIVES) : value];
  }
  const items = several(3, () => pair(depth - 1));
  const build = pick(BUILDERS);
  const other = below(10) === 0 ? pick(BUILDERS) : build;
  return [build(items.map(([a]) => a)), other(items.slice(below(6) === 0 ? 1 : 0).map(([, b]) => b))];
}

const NAMES = Object.keys(assert).filter((name) => /equal$/i.test(name));

report(600, () => {
  const [actual, expected] = pair(2);
  return NAMES.map((name) => [name, attempt(() => assert[name](actual, expected))]);
});
