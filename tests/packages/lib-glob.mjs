// Searches a source tree with glob: async, sync and iterated walks, ignores, symlinks, stats and aborting.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { glob, globIterate, globSync } from 'glob';

const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'glob-')));
const files = [
  'src/a.js',
  'src/b.ts',
  'src/deep/er/c.test.js',
  'src/.hidden.js',
  'src/naïve file.js',
  'lib/d.js',
  'node_modules/x/index.js',
  'README.md',
];
files.forEach((name, i) => {
  const file = path.join(cwd, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, 'x'.repeat(i * 10));
  fs.chmodSync(file, i % 2 ? 0o644 : 0o755);
  fs.utimesSync(file, 1e9, 1e9 + i + 0.5);
});
fs.symlinkSync('../lib', path.join(cwd, 'src/linked'));
fs.symlinkSync('gone.js', path.join(cwd, 'src/dangling.js'));
const show = (label, found) => console.log(label, [...found].sort());

show('sources', await glob('**/*.{js,ts}', { cwd, ignore: 'node_modules/**' }));
show('dot', globSync('src/.*', { cwd, dot: true }));
show('extglob', globSync('src/**/!(*.test).js', { cwd }));
show('dirs', await glob('**/', { cwd, mark: true, maxDepth: 2 }));
show('follow', await glob('**/d.js', { cwd, follow: true }));
show('realpath', await glob('src/{linked/*,dangling.js}', { cwd, realpath: true }));
show('iterate', await Array.fromAsync(globIterate('**/*.md', { cwd })));
show('missing', await glob('README.md/nothing/*', { cwd }));
for (const entry of (await glob('src/*', { cwd, withFileTypes: true, stat: true })).sort((a, b) =>
  a.name.localeCompare(b.name, 'en'),
)) {
  console.log(
    entry.relative(),
    entry.getType(),
    ...(entry.isFile() ? [entry.size, entry.mode.toString(8), entry.mtime] : []),
  );
}
const controller = new AbortController();
const walk = glob('**', { cwd, signal: controller.signal });
controller.abort();
await walk.catch((error) => console.log(error.name, error.code, error instanceof DOMException));
process.on('exit', () => fs.rmSync(cwd, { recursive: true }));
