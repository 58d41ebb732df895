// The async context: what AsyncLocalStorage stores. V8 carries it along promises by itself.
// Every other callback is scheduled with `captureContext`, and later run with `invoke`.
'use strict';

const { extras } = require('./builtins.js');

const getContext = extras.getContinuationPreservedEmbedderData;
const setContext = extras.setContinuationPreservedEmbedderData;
const { apply } = Reflect;

/** @returns {unknown} What `invoke` needs in order to continue from here. */
function captureContext() {
  return getContext();
}

/**
 * Runs a scheduled callback. The context is not restored, because the next callback sets its own.
 * @param {unknown} context
 * @param {Function} callback
 * @param {unknown} receiver
 * @param {readonly unknown[] | undefined} args
 */
function invoke(context, callback, receiver, args) {
  setContext(context);
  if (args === undefined) apply(callback, receiver, []);
  else apply(callback, receiver, args);
}

module.exports = { captureContext, getContext, invoke, setContext };
