// The descriptors that close with their worker. On the main thread, the end of the process does that.
'use strict';

const { binding } = require('../../bootstrap/builtins.js');
const { process } = require('../../bootstrap/process.js');
const { thread } = require('../worker/thread.js');

/**
 * A `FileHandle` takes or gives up its descriptor.
 * @param {number} fd
 * @param {boolean} owns
 */
function noteHandle(fd, owns) {
  if (thread.id !== 0) binding('worker').ownFile(fd, owns);
}

/** @param {number} fd From `fs.open`. */
function noteOpened(fd) {
  if (thread.tracksDescriptors && !binding('worker').ownFile(fd, true)) {
    process.emitWarning(`File descriptor ${fd} opened in unmanaged mode twice`);
  }
  return fd;
}

/** @param {number} fd For `fs.close`. */
function noteClosed(fd) {
  if (thread.id !== 0 && !binding('worker').ownFile(fd, false) && thread.tracksDescriptors) {
    process.emitWarning(`File descriptor ${fd} closed but not opened in unmanaged mode`);
  }
}

module.exports = { noteClosed, noteHandle, noteOpened };
