// `fs.openAsBlob`. The blob holds the contents that the file had when it was opened.
'use strict';

const { Blob } = require('../../web/blob.js');
const { validateObject, validateString } = require('../validators.js');
const { now } = require('./forms.js');
const { stat } = require('./metadata.js');
const { readFile } = require('./whole_files.js');

/**
 * @param {unknown} path
 * @param {{ type?: string }} [options]
 */
function openBlob(path, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  // A missing file is reported as a failure of `stat`.
  stat(now, path);
  return new Blob([readFile(now, path)], { type });
}

module.exports = { openBlob };
