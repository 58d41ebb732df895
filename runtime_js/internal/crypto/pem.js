// PEM: DER as base64 between labelled lines.
'use strict';

const { toBytes, toOutput } = require('./bytes.js');

/**
 * @param {Uint8Array} bytes
 * @param {RegExp} wanted Which labels to look for.
 * @returns {{ label: string, der: Uint8Array, isEncrypted: boolean } | undefined} The first such block.
 */
function findPem(bytes, wanted) {
  for (const [, label, body] of toOutput(bytes, 'latin1').matchAll(
    /-----BEGIN ([A-Z\d ]+)-----((?:-?[^-])*?)-----END \1-----/g,
  )) {
    if (wanted.test(label))
      return { label, der: toBytes(body, 'pem', 'base64'), isEncrypted: body.includes('DEK-Info:') };
  }
  return undefined;
}

/**
 * @param {string} label
 * @param {ArrayBuffer | Uint8Array} der
 */
function toPem(label, der) {
  return `-----BEGIN ${label}-----\n${toOutput(der, 'base64').replace(/.{1,64}/g, '$&\n')}-----END ${label}-----\n`;
}

module.exports = { findPem, toPem };
