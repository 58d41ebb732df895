const { findPackageJSON, registerHooks } = require('node:module');
const {
  root,
  show,
  require: local,
  load,
} = require('./fixtures/tree.cjs')({
  'a.cjs': 'exports.word = "WORD";',
  'b.cjs': 'exports.word = "WORD";',
  'c.mjs': 'export const word = "WORD";',
  'node_modules/dep/package.json': { exports: './lib/a.js' },
  'node_modules/dep/lib/a.js': '',
});

const replacing = (from, to) => ({
  load(url, context, next) {
    const loaded = next(url, context);
    return loaded.source ? { ...loaded, source: String(loaded.source).replace(from, to) } : loaded;
  },
});

(async () => {
  const hooks = [
    registerHooks(replacing('WORD', 'first')),
    registerHooks(replacing('first', 'second')),
    registerHooks({
      resolve(specifier, context, next) {
        if (specifier === 'careless') return { url: 'virtual:careless' };
        return specifier.startsWith('virtual:')
          ? { url: specifier, shortCircuit: true }
          : next(specifier.replace('~', '.'));
      },
      load(url, context, next) {
        return url.startsWith('virtual:')
          ? { format: 'module', source: Buffer.from(`export const url = "${url}"`), shortCircuit: true }
          : next(url, context);
      },
    }),
  ];
  await show('require', () => [local('~/a.cjs'), local.resolve('~/a.cjs'), local('path').sep]);
  await show('import CommonJS', async () => (await load('~/b.cjs')).word);
  await show('import', () => load('~/c.mjs'));
  await show('virtual', () => load('virtual:one'));
  await show('no short circuit', () => load('careless'));
  for (const hook of hooks) hook.deregister();
  await show('deregistered', () => local('~/b.cjs'));
  await show('findPackageJSON', () =>
    ['dep', './a.cjs', './node_modules/dep/lib/a.js'].map((name) => findPackageJSON(name, `${root}/a.cjs`)),
  );
})();
