// An old name for part of node:http. Packages that mock the network use its parser.
'use strict';

const { HTTPParser } = require('../internal/http/legacy_parser.js');
const { METHODS, pool } = require('../internal/http/parser.js');
const { MENTIONS_CHUNKED, MENTIONS_CONTINUE, hasInvalidChar, isToken } = require('../internal/http/syntax.js');

module.exports = {
  _checkInvalidHeaderChar: hasInvalidChar,
  _checkIsHttpToken: isToken,
  chunkExpression: MENTIONS_CHUNKED,
  continueExpression: MENTIONS_CONTINUE,
  CRLF: '\r\n',
  methods: [...METHODS],
  parsers: pool,
  kIncomingMessage: '_IncomingMessage',
  HTTPParser,
};
