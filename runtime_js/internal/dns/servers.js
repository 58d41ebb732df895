// A resolver's list of name servers. `lookup` never uses it.
'use strict';

const { invalidAddress } = require('../net/errors.js');
const { isIP } = require('../net/ip.js');
const { validateArray, validateString } = require('../validators.js');

const CONFIGURATION = '/etc/resolv.conf';
const USUAL_PORT = 53;

function systemServers() {
  const fs = require('../../node/fs.js');
  const text = fs.existsSync(CONFIGURATION) ? `${fs.readFileSync(CONFIGURATION)}` : '';
  return Array.from(text.matchAll(/^\s*nameserver\s+(\S+)/gm), (match) => match[1]);
}

/** @param {string[]} servers Each is an IP address, perhaps with a port. */
function checkedServers(servers) {
  validateArray(servers, 'servers');
  return servers.flatMap((server, index) => {
    validateString(server, `servers[${index}]`);
    if (isIP(server)) return server;
    const [, ipv6, ipv4, port = USUAL_PORT] = /^(?:\[(.+)\]|([\d.]+))(?::(\d+))?$/.exec(server) ?? [];
    if (!isIP(ipv6 ?? ipv4)) throw invalidAddress(server);
    return Number(port) === USUAL_PORT ? (ipv6 ?? ipv4) : server;
  });
}

module.exports = { checkedServers, systemServers };
