// A server for wrk. It prints its port.
'use strict';

const http = require('node:http');
const { report, requirePackage } = require('./measure.cjs');

/** @type {Record<string, () => http.RequestListener>} */
const handlers = {
  hello: () => (_request, response) => response.end('hello world'),
  express: () => requirePackage('express')().get('/', (_request, response) => response.json({ hello: 'world' })),
};

const server = http.createServer(handlers[process.argv[2]]());
server.listen(0, '127.0.0.1', () => report(server.address().port));
