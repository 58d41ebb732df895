const {
  show,
  require: local,
  load,
} = require('./fixtures/tree.cjs')({
  'live.mjs': 'export let count = 0; export const add = () => count++; export default "main";',
  'meta.mjs': 'export default { ...import.meta, resolve: import.meta.resolve("./nothing.js") };',
  'waits.mjs': 'export default await new Promise((resolve) => setImmediate(resolve, "late"));',
  'ping.mjs': 'import { pong } from "./pong.mjs"; export function ping() { return "ping"; } export default pong;',
  'pong.mjs': 'import { ping } from "./ping.mjs"; export const pong = ping() + " pong";',
  'named.cjs':
    'exports.a = 1; Object.defineProperty(exports, "b", { value: 2, enumerable: true }); exports["c" + ""] = 3;',
  'passes-on.cjs': 'module.exports = require("./named.cjs");',
  'wants-c.mjs': 'import { c } from "./named.cjs";',
  'wants-more.mjs': 'import { more } from "./live.mjs";',
  'detected.js': 'export default typeof require;',
  'awaits.js': 'const value = await 1; globalThis.awaited = value;',
  'typed/package.json': { type: 'module' },
  'typed/plain': 'export default "no extension";',
  'strict/package.json': { type: 'commonjs' },
  'strict/esm.js': 'export {};',
  'data.json': '[1]',
  'note.txt': '',
  'throws.mjs': 'throw new RangeError("once " + (globalThis.runs = (globalThis.runs ?? 0) + 1));',
  'replaces.mjs': 'const value = [1]; export { value as "module.exports" };',
  'cycle.mjs': 'import "./cycle.cjs";',
  'cycle.cjs': 'require("./cycle.mjs");',
  'builtins.mjs': `import fs from 'node:fs'; import { promises as p, ReadStream } from 'node:fs'; import * as util from "util";
    export default [p === fs.promises, ReadStream === fs.ReadStream, Object.keys(util.default).every((key) => util[key] === util.default[key])];`,
});
process.removeAllListeners('warning');

(async () => {
  const quiet = { withMessage: false };
  for (const name of [
    'live.mjs',
    'meta.mjs?query#hash',
    'waits.mjs',
    'ping.mjs',
    'named.cjs',
    'passes-on.cjs',
    'wants-more.mjs',
    'detected.js',
    'awaits.js',
    'typed/plain',
    'strict/esm.js',
    'data.json',
    'note.txt',
    'throws.mjs',
    'throws.mjs',
    'builtins.mjs',
    'typed',
    'gone.mjs',
    'a%2Fb.mjs',
  ]) {
    await show(`import ${name}`, () => load(`./${name}`));
  }
  for (const name of ['wants-c.mjs', 'cycle.mjs']) await show(`import ${name}`, () => load(`./${name}`), quiet);
  await show(
    'JSON',
    async () => (await load('./data.json', { with: { type: 'json' } })).default === local('./data.json'),
  );
  for (const type of ['json', 'css']) await show(`as ${type}`, () => load('./live.mjs', { with: { type } }), quiet);
  for (const url of [
    'data:text/javascript,export default "%C3%A9"',
    'data:text/javascript;base64,ZXhwb3J0IGxldCBh',
    'data:text/javascript,import "./a"',
    'data:text/plain,a',
    'node:nothing',
    'ftp://localhost/a.js',
  ]) {
    await show(url, () => load(url), quiet);
  }
  for (const name of ['live.mjs', 'detected.js', 'replaces.mjs', 'waits.mjs', 'throws.mjs'])
    await show(`require ${name}`, () => local(`./${name}`), quiet);
  const live = local('./live.mjs');
  live.add();
  console.log(live.count, (await load('./live.mjs')).count);

  const os = await import('node:os');
  os.default.hostname = () => 'replaced';
  require('node:module').syncBuiltinESMExports();
  console.log(os.hostname());
})();
