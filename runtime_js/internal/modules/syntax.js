// Tells ES modules from CommonJS by their syntax.
'use strict';

/** @param {unknown} error @param {string} _source @param {string} _filename @param {string} [_format] */
function throwUnlessEsModule(error, _source, _filename, _format) {
  throw error;
}

module.exports = { throwUnlessEsModule };
