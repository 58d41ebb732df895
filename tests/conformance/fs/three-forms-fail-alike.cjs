const fs = require('node:fs');
const { promisify } = require('node:util');
const { makeFiles, print } = require('./fixtures/scratch.cjs');

makeFiles('file', 'full/inner');
fs.symlinkSync('loop', 'loop');
fs.symlinkSync('nowhere', 'dangling');

const calls = [
  ['access', 'missing'],
  ['access', 'file', 8],
  ['access', 'file', 'r'],
  ['access', 'file', Infinity],
  ['chmod', 'missing', 0o600],
  ['chown', 'missing', -1, -1],
  ['lchown', 'missing', -1, -1],
  ['copyFile', 'missing', 'copy'],
  ['copyFile', 'file', 'full/inner', 1],
  ['copyFile', 'full', 'copy'],
  ['copyFile', 'file', 'copy', 8],
  ['link', 'file', 'full'],
  ['lstat', 'file/below'],
  ['mkdir', 'file', { recursive: true }],
  ['mkdir', 'file/a/b', { recursive: true }],
  ['mkdir', 'missing/a'],
  ['mkdir', ''],
  ['open', 'file', 'wx'],
  ['readdir', 'file'],
  ['readdir', 'missing', { recursive: true }],
  ['readFile', 'missing'],
  ['readlink', 'file'],
  ['rename', 'missing', 'other'],
  ['rm', 'full'],
  ['rm', 'missing'],
  ['rm', 'file', { force: 1 }],
  ['rmdir', 'full'],
  ['stat', 'loop'],
  ['statfs', 'missing'],
  ['symlink', 'a', 'file'],
  ['symlink', 'a', 'b', 'pipe'],
  ['truncate', 'missing'],
  ['unlink', 'full'],
  ['utimes', 'missing', 1, 1],
  ['lutimes', 'missing', 1, 1],
  ['writeFile', 'full', 'text'],
  ['writeFile', 'file', 5],
  ['appendFile', 'missing/a', 'text'],
  ['realpath', 'dangling'],
  ['realpath', 'loop'],
  ['realpath', 'missing/a'],
];

async function outcome(action) {
  try {
    await action();
    return 'no error';
  } catch (error) {
    return [error.code, error.errno, error.syscall, error.path, error.dest, error.message].filter(Boolean).join(' | ');
  }
}

(async () => {
  for (const [name, ...args] of calls) {
    const forms = [fs[`${name}Sync`], promisify(fs[name]), fs.promises[name]];
    const outcomes = new Set();
    for (const form of forms) outcomes.add(await outcome(() => form(...args)));
    for (const text of outcomes) print(`${name}:`, text);
  }
})();
