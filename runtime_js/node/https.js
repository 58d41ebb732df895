// node:https. Many packages load it and never use it, so node:tls is loaded only when needed.
'use strict';

const { callable, initialize } = require('../internal/callable.js');
const { globalAgentOptions } = require('../internal/http/agent.js');
const { requestArguments } = require('../internal/http/client_options.js');
const { ClientRequest } = require('../internal/http/client_request.js');
const { Agent } = require('../internal/http/https_agent.js');
const { defineLazy } = require('../internal/lazy.js');

/** @param {any} server */
function reportHandshakeErrors(server) {
  server.on('tlsClientError', (/** @type {Error} */ error, /** @type {any} */ socket) => {
    if (!server.emit('clientError', error, socket)) socket.destroy(error);
  });
}

function defineServer() {
  const server = require('../internal/http/server.js');
  const tls = require('./tls.js');

  class Server extends tls.Server {
    /** @param {...any} args */
    [initialize](...args) {
      const [options, onRequest] = server.serverArguments(args[0], args[1]);
      const ALPNProtocols = options.ALPNCallback ? undefined : ['http/1.1'];
      server.adoptServerOptions(this, options);
      super[initialize]({ noDelay: true, ALPNProtocols, ...options });
      server.startServing(this, 'secureConnection', onRequest);
      reportHandshakeErrors(this);
    }
  }
  Object.assign(Server.prototype, server.serverMethods(tls.Server.prototype));
  return callable(Server);
}

/** @type {(options?: any, onRequest?: any) => any} */
function createServer(options, onRequest) {
  return new https.Server(options, onRequest);
}

/** @type {(url: any, options?: any, onResponse?: any) => any} */
function request(url, options, onResponse) {
  const [merged, callback] = requestArguments(url, options, onResponse);
  merged._defaultAgent = https.globalAgent;
  return new ClientRequest(merged, callback);
}

/** @type {typeof request} */
function get(url, options, onResponse) {
  return request(url, options, onResponse).end();
}

/** @type {any} */
const https = { Agent, globalAgent: new Agent(globalAgentOptions()), createServer, get, request };
defineLazy(https, 'Server', defineServer);

module.exports = https;
