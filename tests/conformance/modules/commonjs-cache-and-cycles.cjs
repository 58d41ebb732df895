const fs = require('node:fs');
const {
  root,
  show,
  require: local,
  write,
} = require('./fixtures/tree.cjs')({
  'a.js': 'exports.early = 1; exports.b = require("./b"); exports.late = 2;',
  'b.js': 'module.exports = { sawOfA: { ...require("./a") }, parent: module.parent.id };',
  'count.js': 'module.exports = globalThis.loads = (globalThis.loads ?? 0) + 1;',
  'throws.js': 'throw new RangeError("no");',
  'both.js': 'module.exports = "file";',
  'both/index.js': 'module.exports = "folder";',
  'data.json': '\ufeff{"a": 1}',
  'cut.json': '{"a":',
  'what?#.js': '#!/bin/sh\r\nmodule.exports = [this === exports, arguments.length, __filename];\r\nreturn;',
  'real/target.js': 'module.exports = __dirname;',
  'syntax.js': '\n\tlet = = 1;',
});
fs.symlinkSync('real/target.js', `${root}/link.js`);

(async () => {
  await show('cycle', () => local('./a'));
  await show('children', () => local.cache[local.resolve('./a')].children.map((child) => child.id));
  await show('cached', () => [local('./count'), local('./count.js')]);
  delete local.cache[local.resolve('./count')];
  await show('uncached', () => local('./count'));
  await show('throws', () => local('./throws'));
  await show('stays out of the cache', () => local.resolve('./throws') in local.cache);
  for (const name of ['both', 'both/', 'data', 'cut', 'what?#', 'link', 'later'])
    await show(name, () => local(`./${name}`));
  write('later.js', 'module.exports = "written";');
  await show('later', () => local('./later'));
  await show('paths option', () => local.resolve('./target', { paths: [`${root}/real`] }));
  for (const id of ['', 5, 'node:nothing', 'test', 'a\0b'])
    await show(`id ${JSON.stringify(id)}`, () => local(id), { withMessage: false });
  await show('site', () => {
    try {
      local('./syntax');
    } catch (error) {
      return error.stack.split('\n').slice(0, 5);
    }
  });
  console.log(require.main === module, module.id, Object.keys(module));
})();
