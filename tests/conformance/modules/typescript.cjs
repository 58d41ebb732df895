const { stripTypeScriptTypes } = require('node:module');
const {
  show,
  require: local,
  load,
} = require('./fixtures/tree.cjs')({
  'esm.ts': 'import type { T } from "./nowhere.ts"; export const size: number = <T,>(a: T[]) => a.length;',
  'cjs.ts': 'interface A { a: 1 }\nmodule.exports = { a: 1 } as A;',
  'forced.mts': 'export default typeof require satisfies string;',
  'forced.cts': 'exports.kind = typeof require as string;',
  'place.cts':
    'type A = 1;\nconst error: Error = new Error();\nmodule.exports = error.stack!.match(/cts:\\d+:\\d+/)![0];',
  'enum.ts': 'enum A { b }',
  'broken.ts': 'let a: = 1;',
  'node_modules/dep/index.ts': '',
});
process.removeAllListeners('warning');

(async () => {
  for (const name of [
    './esm.ts',
    './cjs.ts',
    './forced.mts',
    './forced.cts',
    './place.cts',
    './enum.ts',
    './broken.ts',
    'dep/index.ts',
  ]) {
    await show(`require ${name}`, () => local(name), { withMessage: false });
    await show(`import ${name}`, () => load(name), { withMessage: false });
  }
  await show('strip', () => stripTypeScriptTypes('let é: string = "é";', { sourceUrl: 'a.ts' }));
})();
