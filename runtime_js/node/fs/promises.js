// node:fs/promises. Its functions are derived from the operations in `internal/fs`, as `forms.js` explains.
'use strict';

const { notImplemented } = require('../../internal/errors.js');
const { toPath } = require('../../internal/fs/arguments.js');
const { truncate } = require('../../internal/fs/descriptors.js');
const { mkdir, mkdtempDisposable, readdir, rm, rmdir } = require('../../internal/fs/directories.js');
const { FileHandle, open } = require('../../internal/fs/file_handle.js');
const { promiseForm } = require('../../internal/fs/forms.js');
const { access, chmod, chown, lchown, lstat, lutimes, stat, statfs, utimes } = require('../../internal/fs/metadata.js');
const { link, mkdtemp, nativeRealpath, readlink, rename, symlink, unlink } = require('../../internal/fs/names.js');
const { appendFile, copyFile, readFile, writeFile } = require('../../internal/fs/whole_files.js');

/** @typedef {import('../../internal/fs/forms.js').Operation} Operation */

/**
 * These take a `FileHandle` where the other forms take a descriptor.
 * @param {Operation} operation
 * @returns {Operation}
 */
function onPathOrHandle(operation) {
  return (io, file, second, third) =>
    file instanceof FileHandle
      ? FileHandle.perform(io, file, operation.name, operation, second, third)
      : operation(io, toPath(file), second, third);
}

/** @type {Record<string, Operation>} */
const operations = {
  access,
  appendFile: onPathOrHandle(appendFile),
  chmod,
  chown,
  copyFile,
  cp: (io, src, dest, options) => require('../../internal/fs/copy.js').cp(io, src, dest, options),
  lchmod: (io) => io.fail(notImplemented('lchmod()')),
  lchown,
  link,
  lstat,
  lutimes,
  mkdir,
  mkdtemp,
  mkdtempDisposable,
  open,
  opendir: (io, path, options) => require('../../internal/fs/dir.js').opendir(io, path, options),
  readdir,
  readFile: onPathOrHandle(readFile),
  readlink,
  realpath: nativeRealpath,
  rename,
  rm,
  rmdir,
  stat,
  statfs,
  symlink,
  truncate,
  unlink,
  utimes,
  writeFile: onPathOrHandle(writeFile),
};

/** @type {any} */
const promises = {
  /** @type {(pattern: unknown, options?: any) => AsyncIterable<unknown>} */
  glob: (pattern, options) => require('../../internal/fs/glob.js').iterateGlob(pattern, options),
  /** @type {(path: unknown, options?: any) => AsyncIterable<unknown>} */
  watch: (path, options) => require('../../internal/fs/watch.js').iterateChanges(path, options),
  constants: require('../../internal/fs/constants.js'),
};
for (const [name, operation] of Object.entries(operations)) promises[name] = promiseForm(operation, name);

module.exports = promises;
