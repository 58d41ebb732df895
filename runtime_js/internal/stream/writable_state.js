// The state of a writable side. Packages read these fields, so they have Node's names.
'use strict';

const { defaultEncodingOf, highWaterMarkOf } = require('./options.js');
const { onWritten } = require('./writing.js');

/** @typedef {(error?: any) => void} Callback */
/** @typedef {{ chunk: any, encoding: string, callback: Callback }} Write */

class WritableState {
  /**
   * @param {any} [options]
   * @param {unknown} [stream]
   * @param {boolean} [isDuplex]
   */
  constructor(options, stream, isDuplex) {
    this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.writableObjectMode));
    this.highWaterMark = highWaterMarkOf(options, this.objectMode, isDuplex ? 'writableHighWaterMark' : undefined);
    this.decodeStrings = options?.decodeStrings !== false;
    this.defaultEncoding = defaultEncodingOf(options);
    /** What is buffered or being written, in bytes, characters or objects. */
    this.length = 0;
    this.corked = 0;
    /** @type {Write[]} The writes from `bufferedIndex` on are waiting. */
    this.buffered = [];
    this.bufferedIndex = 0;
    this.bufferProcessing = false;
    /** `_write` was called and has not called back yet. */
    this.writing = false;
    /** Inside `_write` or `_final`: callbacks must wait for a tick. */
    this.sync = true;
    /** @type {Callback} What `_write` calls back. */
    this.onwrite = (error) => onWritten(stream, this, error);
    /** @type {Callback | null} The callback of the write in progress. */
    this.writecb = null;
    this.writelen = 0;
    /** Callbacks that `finish` has to wait for. */
    this.pendingcb = 0;
    this.isReportScheduled = false;
    /** @type {{ callback: Callback, count: number } | null} Writes with one callback, which share a tick. */
    this.reportBatch = null;
    this.needDrain = false;
    /** `end()` has been entered. */
    this.ending = false;
    /** `end()` has returned. */
    this.ended = false;
    /** @type {Callback[] | null} */
    this.endCallbacks = null;
    this.finalCalled = false;
    this.prefinished = false;
    this.finished = false;
    this.constructed = true;
    this.destroyed = false;
    /** @type {any} */
    this.errored = null;
    this.errorEmitted = false;
    this.closed = false;
    this.closeEmitted = false;
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    /** @type {boolean | undefined} False for a duplex without this side. */
    this.writable = undefined;
  }

  getBuffer() {
    return this.buffered.slice(this.bufferedIndex);
  }

  get bufferedRequestCount() {
    return this.buffered.length - this.bufferedIndex;
  }
}

exports.WritableState = WritableState;
