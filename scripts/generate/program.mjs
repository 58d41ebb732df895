// A random program as a tree, and that tree as source text. `kit.cjs` says why none has a race.

import { hash } from 'node:crypto';

/**
 * @typedef {{ kind: string, id: number, choice: number, body: Statement[] }} Statement
 * @typedef {{ origin: string, body: Statement[] }} Scene
 * @typedef {{ isModule: boolean, listeners: string[], main: Statement[], scenes: Scene[] }} Program
 */

const STATEMENTS_PER_SCENE = 30;
const MAX_DEPTH = 4;

const AWAITED = [
  'null',
  'Promise.resolve()',
  '(async () => Promise.resolve())()',
  '{ then: (resolve) => resolve() }',
  'new Promise(setImmediate)',
  'new Promise(process.nextTick)',
  'new Promise((resolve) => kit.timeout(1, resolve))',
];

/**
 * Each kind of statement: how common it is, and its source, in which BODY is a block of statements.
 * @type {Record<string, { weight: number, io?: string, source: (choice: number, id: number) => string }>}
 */
const KINDS = {
  tick: { weight: 12, source: () => 'process.nextTick(() => BODY);' },
  microtask: { weight: 6, source: () => 'queueMicrotask(() => BODY);' },
  reaction: { weight: 8, source: (n) => `Promise.resolve()${'.then()'.repeat(n % 3)}.then(() => BODY);` },
  async: { weight: 8, source: () => '(async () => BODY)();' },
  await: { weight: 20, source: (n) => `await ${AWAITED[n % AWAITED.length]};` },
  timeout: { weight: 12, source: (n) => `kit.timeout(${n % 4}, () => BODY);` },
  interval: { weight: 2, source: (n) => `kit.interval(${n % 4}, () => BODY);` },
  immediate: { weight: 12, source: () => 'kit.immediate(() => BODY);' },
  cancel: { weight: 4, source: (n) => `kit.cancel(${n % 6});` },
  unref: { weight: 2, source: (n) => `kit.unref(${n % 4});` },
  refresh: { weight: 2, source: (n, id) => `kit.refresh(${n % 4}, ${id});` },
  reject: { weight: 3, source: (_, id) => `kit.reject('rejection ${id}');` },
  handle: { weight: 3, source: (n) => `kit.handleRejection(${n % 2}, () => BODY);` },
  throw: { weight: 4, source: (_, id) => `throw new Error('throw ${id}');` },
  exitCode: { weight: 0.3, source: (n) => `process.exitCode = ${n % 4};` },
  exit: { weight: 0.05, source: () => 'process.exit();' },
  message: { weight: 8, io: 'messages', source: (n) => `kit.post(${n % 2}, () => BODY);` },
  data: { weight: 6, io: 'sockets', source: () => 'kit.send(() => BODY);' },
  write: { weight: 2, io: 'sockets', source: () => 'kit.write(() => BODY);' },
  finish: { weight: 3, io: 'sockets', source: () => 'kit.end(() => BODY);' },
  close: { weight: 4, io: 'sockets', source: () => 'kit.destroy(() => BODY);' },
};

const LISTENERS = {
  uncaughtException: "(error, origin) => kit.log('uncaught ' + error.message + ' from ' + origin)",
  unhandledRejection: "(error) => kit.log('unhandled ' + error.message)",
  rejectionHandled: "() => kit.log('handled late')",
};
/** Without a listener the first throw ends the program, so most programs have one. */
const LISTENER_ODDS = { uncaughtException: 0.9, unhandledRejection: 0.7, rejectionHandled: 0.9 };

/** @param {number} seed @returns {() => number} Numbers in [0, 1) that depend on the seed alone. */
function seededRandom(seed) {
  let count = 0;
  return () => hash('sha256', `${seed} ${count++}`, 'buffer').readUInt32LE() / 2 ** 32;
}

/**
 * @param {number} seed
 * @returns {Program}
 */
export function generate(seed) {
  const random = seededRandom(seed);
  const below = (/** @type {number} */ limit) => Math.floor(random() * limit);
  let nextId = 1;

  /** @param {string[]} kinds */
  function pickKind(kinds) {
    let point = random() * kinds.reduce((sum, kind) => sum + KINDS[kind].weight, 0);
    for (const kind of kinds) {
      point -= KINDS[kind].weight;
      if (point < 0) return kind;
    }
    return kinds[0];
  }

  /** @type {(budget: number, depth: number, io: string, isAsync: boolean) => Statement[]} */
  function block(budget, depth, io, isAsync) {
    const kinds = Object.keys(KINDS).filter((kind) => (KINDS[kind].io ?? io) === io && (isAsync || kind !== 'await'));
    const statements = [];
    for (let left = budget; left > 0; left--) {
      const [kind, id] = [pickKind(kinds), nextId++];
      const nests = depth < MAX_DEPTH && KINDS[kind].source(0, 0).includes('BODY');
      const share = nests ? below(Math.ceil(left * 0.6) + 1) : 0;
      left -= share;
      statements.push({ kind, id, choice: below(420), body: block(share, depth + 1, io, kind === 'async') });
    }
    // A throw goes last, where it makes nothing unreachable.
    return statements.sort((a, b) => Number(a.kind === 'throw') - Number(b.kind === 'throw'));
  }

  const isModule = random() < 0.5;
  const size = () => 4 + below(STATEMENTS_PER_SCENE);
  return {
    isModule,
    listeners: Object.keys(LISTENERS).filter((name) => random() < LISTENER_ODDS[name]),
    main: block(size(), 0, 'messages', isModule),
    scenes: Array.from({ length: below(4) }, () => {
      const origin = ['fromBeforeExit', 'fromFile', 'fromSocket'][below(3)];
      return { origin, body: block(size(), 0, origin === 'fromSocket' ? 'sockets' : 'messages', false) };
    }),
  };
}

/** @type {(statements: Statement[], isAsync: boolean) => string[]} */
function printStatements(statements, isAsync) {
  return statements.flatMap(({ kind, id, choice, body }) => {
    const [source, log] = [KINDS[kind].source(choice, id), `kit.log('${kind} ${id}');`];
    // Shrinking can move an await to where there may be none.
    if (kind === 'await') return isAsync ? [source, log] : [];
    return source.includes('BODY') ? withBody(source, [log, ...printStatements(body, kind === 'async')]) : [source];
  });
}

/** @type {(source: string, lines: string[]) => string[]} */
function withBody(source, lines) {
  const [before, after] = source.split('BODY');
  return [`${before}{`, ...lines.map((line) => `  ${line}`), `}${after}`];
}

/** @param {Program} program */
export function print({ isModule, listeners, main, scenes }) {
  const code = [
    ...listeners.map((name) => `process.on('${name}', ${LISTENERS[name]});`),
    ...scenes.flatMap(({ origin, body }) =>
      withBody(`kit.scene(kit.${origin}, () => BODY);`, [`kit.log('${origin}');`, ...printStatements(body, false)]),
    ),
    ...printStatements(main, isModule),
  ].join('\n');
  const header = isModule ? "import kit from './kit.cjs';" : "const kit = require('./kit.cjs');";
  return `${header}\n${code.includes('kit.post(') ? 'kit.openChannels();\n' : ''}${code}\n`;
}
