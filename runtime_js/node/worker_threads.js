// node:worker_threads. Many packages load it only to read `isMainThread`, so the rest is lazy.
'use strict';

const { defineLazy } = require('../internal/lazy.js');
const { isMarkedAsUntransferable, markAsUncloneable, markAsUntransferable } = require('../internal/transfer.js');
const { getEnvironmentData, SHARE_ENV, setEnvironmentData, thread } = require('../internal/worker/thread.js');

module.exports = {
  isInternalThread: false,
  isMainThread: thread.id === 0,
  threadId: thread.id,
  threadName: thread.name,
  parentPort: thread.parentPort,
  workerData: thread.workerData,
  resourceLimits: thread.resourceLimits,
  SHARE_ENV,
  getEnvironmentData,
  setEnvironmentData,
  isMarkedAsUntransferable,
  markAsUncloneable,
  markAsUntransferable,
  /** @type {(port: unknown, context: unknown) => object} */
  moveMessagePortToContext: (port, context) =>
    require('../internal/messaging/context_port.js').moveMessagePortToContext(port, context),
};

defineLazy(module.exports, 'MessageChannel', () => require('../web/messaging.js').MessageChannel);
defineLazy(module.exports, 'MessagePort', () => require('../web/messaging.js').MessagePort);
defineLazy(module.exports, 'BroadcastChannel', () => require('../web/messaging.js').BroadcastChannel);
defineLazy(module.exports, 'receiveMessageOnPort', () => require('../internal/messaging/port.js').receiveMessageOnPort);
defineLazy(module.exports, 'Worker', () => require('../internal/worker/worker.js').Worker);
defineLazy(module.exports, 'postMessageToThread', () => require('../internal/worker/mail.js').postMessageToThread);
defineLazy(module.exports, 'locks', () => require('../internal/worker/locks.js').locks);
