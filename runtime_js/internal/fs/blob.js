// `fs.openAsBlob`. The blob holds the contents that the file had when it was opened.
'use strict';

const { Blob } = require('../../web/blob.js');
const { codedError } = require('../errors.js');
const { validateObject, validateString } = require('../validators.js');
const { toPath } = require('./arguments.js');
const { now } = require('./forms.js');
const { readFile } = require('./whole_files.js');

/**
 * @param {unknown} path
 * @param {{ type?: string }} [options]
 */
function openBlob(path, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const valid = toPath(path);
  try {
    return new Blob([readFile(now, valid)], { type });
  } catch (cause) {
    throw Object.assign(codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Unable to open file as blob'), { cause });
  }
}

module.exports = { openBlob };
