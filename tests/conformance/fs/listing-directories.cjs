const fs = require('node:fs');
const { attempt, makeFiles, print } = require('./fixtures/scratch.cjs');

makeFiles('top/b/deep/1', 'top/a/2', 'top/z', 'top/B', 'outside/3');
fs.symlinkSync('../outside', 'top/link');
const describe = (entry) => `${entry.parentPath} ${entry.name} ${entry.isDirectory()}`;

(async () => {
  print(fs.readdirSync('top', { recursive: true }));
  print(await fs.promises.readdir('./top/', { recursive: true }));
  print(fs.readdirSync('./top/', { recursive: true, withFileTypes: true }).map(describe));
  print(fs.readdirSync('top', { recursive: true, encoding: 'hex' }));

  const found = [];
  for await (const entry of await fs.promises.opendir('top', { recursive: true })) found.push(describe(entry));
  print(found.sort());

  const dir = fs.opendirSync('outside');
  const reads = [dir.read(), dir.read()];
  await attempt('busy', () => dir.readSync());
  print(await Promise.all([...reads, dir.close()]));
  await attempt('closed', () => dir.read());
  await attempt('closed twice', () => dir.closeSync());

  let path;
  {
    await using temporary = await fs.promises.mkdtempDisposable('temporary-');
    ({ path } = temporary);
    makeFiles(`${path}/file`);
  }
  print(path.length, fs.existsSync(path));
})();
