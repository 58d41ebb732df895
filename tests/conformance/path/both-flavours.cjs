const { posix, win32 } = require('node:path');

const samples = [
  '',
  '/',
  '//a//b/',
  'a/../..',
  '.profile',
  'a/b.tar.gz',
  'C:',
  'c:\\a\\..\\b.txt',
  '\\\\host\\share\\x',
  '\\\\?\\C:\\x',
  'x/../C:/y',
  'CON:a',
];
for (const path of [posix, win32]) {
  for (const sample of samples) {
    const { root, dir, name, ext } = path.parse(sample);
    const facts = [path.normalize(sample), path.isAbsolute(sample), path.dirname(sample), path.basename(sample, '.gz')];
    console.log(JSON.stringify([sample, ...facts, root, dir, name, ext, path.join(sample, '..', 'z')]));
  }
  console.log(
    path.resolve('/a', 'C:\\b', '../c'),
    path.relative('/a/b/c', '/A/b/d'),
    path.format({ root: '/', name: 'n', ext: 'js' }),
  );
}
console.log(
  win32.relative('C:\\a', 'D:\\a'),
  win32.toNamespacedPath('//host/share/x'),
  posix.matchesGlob('a/b.js', '**/*.js'),
);
