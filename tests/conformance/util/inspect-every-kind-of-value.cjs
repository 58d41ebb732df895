// Prints many values under several sets of options. With `--all`, in full; otherwise the rarer sets as checksums.
const { inspect } = require('node:util');

Error.stackTraceLimit = 0;
const bare = (value) => Object.setPrototypeOf(value, null);
const withProps = (value, props = { extra: 1 }) => Object.assign(value, props);
const range = (length, make = (index) => index) => Array.from({ length }, (_, index) => make(index));
const frames = (...names) => names.map((name) => `\n    at ${name} (/app/node_modules/@a/b/${name}.js:1:1)`).join('');
const stacked = (error, ...names) => withProps(error, { stack: `${error.name}: ${error.message}${frames(...names)}` });
const rejected = Promise.reject(new Error('no'));
rejected.catch(() => {});
const cycle = { name: 'cycle', list: [] };
cycle.list.push(cycle, { back: cycle.list });
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const detached = new ArrayBuffer(4);
detached.transfer();
const held = { held: true };
class Point {
  x = 1;
  get twice() {
    return this.x * 2;
  }
}
class Tagged {
  get [Symbol.toStringTag]() {
    return 'Tag';
  }
}
class Failure extends Error {}
class HttpError extends TypeError {}
class List extends Array {}
class MyMap extends Map {}
const accessors = {
  get a() {
    return { b: 1 };
  },
  set b(_) {},
  get c() {
    return 'c';
  },
  set c(_) {},
  get d() {
    throw new Error('getter');
  },
};

const values = [
  -0,
  NaN,
  1234567.891,
  -1e21,
  1.5e-9,
  12345678n,
  Symbol('a\nb'),
  null,
  undefined,
  true,
  "it's",
  `"'`,
  '"\'`',
  '\0\x07\b\v\x7f\x9f\\ \ud800 😀',
  'line\n'.repeat(20),
  { text: 'word '.repeat(20) + '\nmore' },
  [],
  {},
  [[[[1]]]],
  { a: { b: { c: { d: 1 } } } },
  [{ a: [{}, []] }],
  withProps([1, 2]),
  withProps([], { '-1': 1 }),
  withProps([], { 2: 1, 7: 2 }),
  new Array(2 ** 32 - 1),
  withProps(range(8)),
  range(120),
  range(30, (n) => n ** 4),
  range(26, (n) => 'x'.repeat(n % 7)),
  range(9, () => '日本語'),
  range(8, (n) => ({ n })),
  range(101, () => 'a'),
  [...range(7), 'a long outlier among short entries'],
  range(40, (n) => (n % 2 ? n : BigInt(n))),
  List.from([1]),
  new List(),
  bare([1]),
  Object.setPrototypeOf([1], {}),
  Object.create([1]),
  { 'a-b': 1, 1: 2, $: 3, '': 4, [Symbol('s')]: 5, ['__proto__']: 6, u: undefined },
  { z: 1, a: [2, 1], m: new Set([3, 2]) },
  Object.defineProperty({}, 'hidden', { value: 1 }),
  accessors,
  Object.create(accessors),
  cycle,
  new Point(),
  new Tagged(),
  { [Symbol.toStringTag]: 'own' },
  bare({ a: 1 }),
  bare(new Point()),
  Object.create(bare({})),
  Object.create(Object.create(bare({}))),
  new (class {})(),
  { a: { b: { c: bare({ d: 1 }), e: new Point(), f: /x/ } } },
  Point,
  Failure,
  withProps(class {}),
  bare(class A {}),
  () => {},
  async () => {},
  withProps(async function* both() {}),
  bare(function f() {}),
  { class() {} }.class,
  Object.setPrototypeOf(() => {}, Point.prototype),
  Math.max.bind(null),
  new Date(0),
  new Date(NaN),
  withProps(new Date(0)),
  bare(new Date(0)),
  new (class Day extends Date {})(0),
  /a(b|[^c-d])+\d{2,}$/gi,
  withProps(/x/),
  /(?<n>a)\k<n>\p{L}/u,
  /[^-a]/,
  new Map(),
  new Map([
    [{ a: 1 }, [2]],
    ['b', new Map([[1, 2]])],
  ]),
  new MyMap([[1, 2]]),
  bare(new Map()),
  new Set(range(110)),
  withProps(new Set()),
  new Map([[1, 2]]).entries(),
  new Map([[1, 2]]).keys(),
  new Set([1]).entries(),
  new Set().values(),
  [1].values(),
  (function* () {})(),
  new WeakSet([held]),
  new WeakMap([[held, 1]]),
  new WeakRef(held),
  Promise.resolve({ a: 1 }),
  new Promise(() => {}),
  rejected,
  Object(1),
  withProps(Object('ab')),
  Object(false),
  Object(1n),
  Object(Symbol('s')),
  bare(Object('a')),
  new (class Big extends Number {})(-0),
  new Uint8Array(0),
  new Float64Array([-0, 1.5]),
  new BigInt64Array(8),
  withProps(new Int16Array(110)),
  bare(new Uint8Array(1)),
  new ArrayBuffer(0),
  new ArrayBuffer(110),
  new SharedArrayBuffer(2),
  detached,
  new DataView(new ArrayBuffer(3), 1),

  (function () {
    return arguments;
  })(1, 'a'),
  new Proxy(
    { a: 1 },
    {
      get() {
        throw new Error('trap');
      },
    },
  ),
  new Proxy(new Proxy([1], {}), {}),
  revoked.proxy,
  { a: { b: { c: new Proxy({ d: 1 }, {}) } } },
  new Error('plain'),
  new Failure('subclass'),
  new HttpError('subclass'),
  withProps(new Error('a'), { name: 'Renamed', code: 1 }),
  new Error('outer', { cause: new Error('inner') }),
  new Error('a', { cause: undefined }),
  bare(new Error('bare')),
  new AggregateError([new Error('one'), 2], 'many'),
  new SuppressedError(1, 2, 'both'),
  Object.create(Error.prototype),
  withProps(new Error('a'), { stack: '' }),
  withProps(new Error('a'), { name: 5 }),
  withProps(new Error('a'), { message: 'changed' }),
  { nested: [stacked(new Error('multi\nline'), 'a', 'b')] },
  stacked(new Error('outer', { cause: stacked(new Error('inner'), 'x', 'b', 'c', 'd', 'e') }), 'a', 'b', 'c', 'd', 'e'),
  stacked(new Error('same'), ...'abbbbbbbbbbbc'),
  stacked(new Error('pairs'), ...'zababababababc'),
  stacked(new Error('once'), ...'zabcdeabcdefg'),
  stacked(new Error('short'), ...'aabbbccccdefefgh'),
  withProps(new Error('core'), {
    stack: 'Error: core\n    at f (node:internal/timers:1:2)\n    at node:fs:1:2\n    at async g (node:events:1:2)',
  }),
  { [inspect.custom]: (depth, options) => options.stylize(`depth ${depth}\nnext`, 'special') },
  [
    { [inspect.custom]: () => ({ replaced: true }) },
    { [inspect.custom]: () => 'two\nlines' },
    { [inspect.custom]: () => 5 },
  ],
];

const shown = [{}];
const summed = [
  { colors: true },
  { showHidden: true, depth: 1 },
  { depth: 0 },
  { depth: -1 },
  { depth: null },
  { compact: false },
  { compact: true },
  { compact: true, breakLength: 10 },
  { compact: 1, breakLength: 40 },
  { breakLength: Infinity },
  { sorted: true },
  { getters: true },
  { getters: 'set', colors: true },
  { showProxy: true },
  { numericSeparator: true },
  { maxArrayLength: 1, maxStringLength: 3 },
  { maxArrayLength: 0 },
  { customInspect: false },
];
const checksum = (text) => [...text].reduce((sum, character) => (sum * 31 + character.codePointAt(0)) % 1e9, 0);

for (const options of [...shown, ...summed]) {
  const text = values.map((value, index) => `${index} ${inspect(value, options)}`).join('\n');
  console.log(
    JSON.stringify(options),
    shown.includes(options) || process.argv.includes('--all') ? `\n${text}` : checksum(text),
  );
}
