// Takes the bytes of a socket straight from its handle, before they reach the stream.
'use strict';

/**
 * The end of the input and errors still go their usual way.
 * @param {any} socket One without a handle is left as it is.
 * @param {(socket: any, bytes: Uint8Array) => boolean} take Returns false to leave the bytes to the stream.
 */
function tapSocket(socket, take) {
  const handle = socket._handle;
  const usual = handle?.onread;
  if (typeof usual !== 'function') return;
  const tap = (/** @type {any} */ result) => {
    if (typeof result !== 'object' || result === null || !take(socket, result)) usual.call(handle, result);
  };
  tap.untapped = usual;
  handle.onread = tap;
}

/** @param {any} socket */
function untapSocket(socket) {
  const usual = socket._handle?.onread?.untapped;
  if (usual !== undefined) socket._handle.onread = usual;
}

module.exports = { tapSocket, untapSocket };
