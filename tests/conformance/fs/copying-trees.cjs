const fs = require('node:fs');
const { attempt, makeFiles, print } = require('./fixtures/scratch.cjs');

makeFiles('src/keep', 'src/skip', 'src/inner/deep', 'plain');
fs.symlinkSync('keep', 'src/link');
fs.chmodSync('src/inner', 0o750);
fs.utimesSync('src/keep', 1000, 2000);

(async () => {
  fs.cpSync('src', 'new/one', { recursive: true, preserveTimestamps: true, filter: (path) => !path.endsWith('skip') });
  print(fs.readdirSync('new/one', { recursive: true }), fs.readlinkSync('new/one/link'));
  print(fs.statSync('new/one/keep').mtimeMs, fs.statSync('new/one/inner').mode.toString(8));
  await fs.promises.cp('src', 'two', { recursive: true, verbatimSymlinks: true, filter: async () => true });
  print(fs.readlinkSync('two/link'));
  await fs.promises.cp('src', 'three', { recursive: true, dereference: true });
  print(fs.lstatSync('three/link').isFile());

  const refused = [
    ['src', 'four'],
    ['src', 'src'],
    ['src', 'src/inner/x', { recursive: true }],
    ['src', 'plain'],
    ['plain', 'src'],
    ['plain', 'src/keep', { force: false, errorOnExist: true }],
    ['missing', 'x'],
  ];
  for (const args of refused) await attempt('cp', () => fs.promises.cp(...args));
})();
