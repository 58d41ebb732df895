const Module = require('node:module');
const fs = require('node:fs');
const {
  root,
  show,
  require: local,
} = require('./fixtures/tree.cjs')({
  'note.txt': 'hello',
  'answer.js': 'module.exports = ANSWER;',
  'wrapped.js': 'module.exports = injected;',
  'served.js': '',
  'vendor/extra/index.js': 'module.exports = "from vendor";',
  'searches.js': 'module.paths.push(__dirname + "/vendor"); module.exports = require("extra");',
});

async function withPatch(owner, name, patch, request) {
  const original = owner[name];
  owner[name] = patch(original);
  await show(name, () => local(request));
  owner[name] = original;
}

(async () => {
  await withPatch(
    Module,
    '_load',
    (load) =>
      (id, ...rest) =>
        id === 'fs' ? 'fake' : load(id, ...rest),
    'fs',
  );
  await withPatch(
    Module,
    '_resolveFilename',
    (find) =>
      (id, ...rest) =>
        find(id.replace('~', `${root}/vendor`), ...rest),
    '~/extra',
  );
  await withPatch(
    Module._extensions,
    '.txt',
    () => (module, file) => {
      module.exports = fs.readFileSync(file, 'utf8');
    },
    './note',
  );
  await withPatch(
    Module.prototype,
    '_compile',
    (compile) =>
      function (code, file) {
        return compile.call(this, code.replace('ANSWER', 42), file);
      },
    './answer',
  );
  await withPatch(fs, 'readFileSync', () => () => 'module.exports = "served"', './served');
  await withPatch(Module, 'wrap', (wrap) => (code) => wrap(`const injected = 7; ${code}`), './wrapped');
  await show('module.paths', () => local('./searches'));

  const made = new Module('made');
  made._compile('exports.dir = __dirname', '/virtual/made.js');
  console.log(made.exports, Module._nodeModulePaths('/a/node_modules/b'));
  console.log(['fs', 'node:fs', 'test', 'node:test', 'node:node:test', 5].map(Module.isBuiltin));
})();
