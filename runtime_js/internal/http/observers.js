// Those who watch HTTP traffic: diagnostics channels, NODE_DEBUG and performance observers.
'use strict';

const { channel } = require('../../node/diagnostics_channel.js');
const { debuglog } = require('../util/debuglog.js');

const channels = {
  clientCreated: channel('http.client.request.created'),
  clientStart: channel('http.client.request.start'),
  clientError: channel('http.client.request.error'),
  clientFinish: channel('http.client.response.finish'),
  serverCreated: channel('http.server.response.created'),
  serverStart: channel('http.server.request.start'),
  serverFinish: channel('http.server.response.finish'),
};

module.exports = { channels, debug: debuglog('http') };
