const {
  show,
  require: local,
  load,
  resolve,
} = require('./fixtures/tree.cjs')({
  'package.json': {
    name: 'app',
    exports: { './self': './self.js' },
    imports: {
      '#self': './self.js',
      '#dep': 'plain',
      '#path': 'path',
      '#lib/*': './lib/*.js',
      '#/*': './lib/*.js',
      '#gone': 'gone',
      '#up': '../x.js',
    },
  },
  'self.js': '',
  'lib/a.js': '',
  'node_modules/plain/package.json': { main: 'lib/main' },
  'node_modules/plain/lib/main.js': '',
  'node_modules/plain/lib/other.js': '',
  'node_modules/bare/index.js': '',
  'node_modules/hollow/package.json': { main: 'nowhere.js' },
  'node_modules/@scope/maps/package.json': {
    name: 'another-name',
    exports: {
      '.': { types: './x.d.ts', import: './esm.mjs', require: './cjs.js' },
      './sync': { 'module-sync': './esm.mjs', default: './cjs.js' },
      './deep/*': './src/*.js',
      './deep/private/*': null,
      './fallback': ['bad', './cjs.js'],
      './outside': '../x.js',
      './lost': './lost.js',
      './no-extension': './cjs',
      './folder': './src',
      './spaced': './sp%20ace.js',
    },
  },
  'node_modules/@scope/maps/esm.mjs': '',
  'node_modules/@scope/maps/cjs.js': '',
  'node_modules/@scope/maps/sp ace.js': '',
  'node_modules/@scope/maps/src/a.js': '',
  'node_modules/@scope/maps/src/index.js': '',
  'node_modules/@scope/maps/src/private/b.js': '',
  'node_modules/no-main/package.json': { exports: { './a': './a.js' } },
  'node_modules/mixed/package.json': { exports: { '.': './a.js', import: './a.js' } },
  'node_modules/broken/package.json': '{"main": ',
  'node_modules/marked/package.json': '\ufeff{"exports": "./a.js"}\r\n',
  'node_modules/marked/a.js': '',
});

const subpaths = [
  '',
  '/sync',
  '/deep/a',
  '/deep/private/b',
  '/deep/../cjs',
  '/fallback',
  '/outside',
  '/lost',
  '/no-extension',
  '/folder',
  '/spaced',
  '/cjs.js',
];
const specifiers = [
  ...['app/self', 'app', '#self', '#dep', '#lib/a', '#/a', '#lib/z', '#gone', '#up', '#none'],
  ...['plain', 'plain/lib/other', 'plain/lib/other.js', 'plain/lib', 'bare', 'hollow', 'absent', '@scope'],
  ...subpaths.map((subpath) => `@scope/maps${subpath}`),
  ...['no-main', 'mixed', 'broken', 'marked'],
];

(async () => {
  const options = { withMessage: process.argv[2] === 'messages' };
  for (const specifier of specifiers) {
    await show(`require ${specifier}`, () => local.resolve(specifier), options);
    await show(`import ${specifier}`, () => load(specifier).then(() => resolve(specifier)), options);
  }
  await show('a built-in through imports', async () => (await load('#path')).sep);
  await show('unexported', () => local('no-main/b'));
})();
