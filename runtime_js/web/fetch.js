// fetch and its classes. The network code is loaded by the first call.
'use strict';

const { FormData } = require('../internal/fetch/form_data.js');
const { Headers } = require('../internal/fetch/headers.js');
const { Request } = require('../internal/fetch/request.js');
const { Response } = require('../internal/fetch/response.js');

/**
 * @param {any} input
 * @param {any} [init]
 * @returns {Promise<Response>}
 */
async function fetch(input, init = undefined) {
  return require('../internal/fetch/fetch.js').fetchResponse(new Request(input, init));
}

module.exports = { fetch, FormData, Headers, Request, Response };
