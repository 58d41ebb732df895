const { once } = require('node:events');
const fs = require('node:fs');
const { attempt, makeFiles, print } = require('./fixtures/scratch.cjs');

const reported = (watcher, wanted) =>
  new Promise((resolve) => watcher.on('change', (type, name) => name === wanted && resolve(type)));

(async () => {
  makeFiles('flat/file', 'tree/inner/file');
  const flat = fs.watch('flat', { ignore: '*.log' });
  fs.writeFileSync('flat/ignored.log', '');
  fs.appendFileSync('flat/file', 'more');
  print(await once(flat, 'change'));
  fs.renameSync('flat/file', 'flat/moved');
  print(await reported(flat, 'moved'));
  flat.close();
  await once(flat, 'close');

  const tree = fs.watch('tree', { recursive: true });
  makeFiles('tree/inner/new/deep/file');
  print(await reported(tree, 'inner/new/deep/file'));
  tree.close();

  // More watchers than a user may have inotify instances.
  const many = Array.from({ length: 200 }, () => fs.watch('flat'));
  fs.unlinkSync('flat/moved');
  print(new Set(await Promise.all(many.map((watcher) => reported(watcher, 'moved')))));
  for (const watcher of many) watcher.close();

  const controller = new AbortController();
  const changes = fs.promises.watch('flat', { signal: controller.signal });
  const first = changes.next();
  fs.mkdirSync('flat/made');
  print(await first);
  controller.abort();
  await attempt('aborted', () => changes.next());
  await attempt('missing', () => fs.watch('missing'));

  const poller = fs.watchFile('later', { interval: 1 }, () => {});
  print((await once(poller, 'change')).map((stats) => stats.ino));
  fs.renameSync('tree/inner/file', 'later');
  print((await once(poller, 'change')).map((stats) => stats.size));
  fs.unwatchFile('later');
})();
