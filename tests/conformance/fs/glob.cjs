const fs = require('node:fs');
const { matchesGlob } = require('node:path');
const { makeFiles, print } = require('./fixtures/scratch.cjs');

makeFiles(
  'a/.hidden/x/y/z',
  'a/abcdef/g/h',
  'a/abcfed/g/h',
  'a/b/c/d',
  'a/bc/e/f',
  'a/c/d/c/b',
  'a/cb/e/f',
  'a/x/.y/b',
  'a/n1.js',
  'a/n2.ts',
  'a/symlink/a/b/file',
);
fs.symlinkSync('../..', 'a/symlink/a/b/c');

const patterns = [
  '**',
  'a/*',
  'a/*/',
  'a/**/',
  './a/b/**',
  'a/b/c/d/**',
  '**/b',
  '**/.*',
  '**/.y/**',
  'a/{b,c}/*',
  'a/n{1..3}.*',
  'a/abc{fed,def}/g/h',
  'a/[bc]?/**/f',
  'a/[!a-c]*',
  'a/*[[:digit:]].?s',
  'a/*/+(c|g)/./d',
  'a/!(symlink|b*)/*',
  'a/*.@(js|ts)',
  'a/n1?(.js)',
  'a/**/[cg]/../[cg]',
  'a/b/../c',
  'a/symlink/**',
  'a/symlink/a/b/c/*',
  'a/symlink/*/*/*/*',
  '**/c/a',
  'a/symlink/**/c/*',
  'a/**/..',
  '**/a/**',
  '**/a',
  '*/*/*/f',
  'a/',
  'missing/*',
  '',
  'a/n1.js/',
  'a/**/*/**/f',
];
for (const pattern of patterns) print(pattern, '->', fs.globSync(pattern).sort().join(' '));

print(fs.globSync('a/{b,c,bc}/**'));
print(fs.globSync('**', { cwd: 'a', exclude: ['*c*', 'symlink/**', '**/*.ts'] }).sort());
print(fs.globSync('a/**', { exclude: (name) => name.includes('c') }).sort());
print(fs.globSync('a/*/*', { exclude: (name) => name.includes('c') }).sort());
print(fs.globSync('**', { maxDepth: 2 }).sort());
print(fs.globSync('a/symlink/**', { followSymlinks: true }).sort());
print(
  fs
    .globSync(['a/*.js', 'a/b'], { withFileTypes: true })
    .map((entry) => [entry.parentPath, entry.name, entry.isFile()])
    .sort(),
);
print(fs.globSync(`${process.cwd()}/a/*.js`));
Array.fromAsync(fs.promises.glob('**/h')).then((found) => print(found.sort()));

const paths = ['a', 'a/', 'a/b', 'a/b/c.js', '.a', 'a/.b', '/a/b', './a', '../a', 'a.js', 'ab', ''];
for (const pattern of [
  '*',
  '**',
  'a/**',
  '**/*.js',
  '/a/*',
  './*',
  '*/',
  '!(a)',
  '*(a|b)',
  '[.]a',
  '.*',
  'a/../a',
  '../*',
  '',
  '**/a',
  'a\\b',
  '[',
  '*.!(js)',
]) {
  print(
    pattern,
    '~',
    paths.filter((path) => matchesGlob(path, pattern)),
  );
}
