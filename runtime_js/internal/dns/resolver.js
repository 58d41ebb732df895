// The part of node:dns that speaks to name servers itself. It exists so that packages load.
'use strict';

const { absentMembers } = require('../absent.js');
const { checkedServers, systemServers } = require('./servers.js');

const RECORD_TYPES = ['', '4', '6', 'Any', 'Caa', 'Cname', 'Mx', 'Naptr', 'Ns', 'Ptr', 'Soa', 'Srv', 'Tlsa', 'Txt'];
const METHODS = [...RECORD_TYPES.map((type) => `resolve${type}`), 'reverse'].join(' ');

const ERROR_NAMES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED
  TIMEOUT FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS
  CANCELLED`.split(/\s+/);

const errorCodes = { ...Object.fromEntries(ERROR_NAMES.map((name) => [name, `E${name}`])), EOF: 'EOF' };

class Resolver {
  /** @type {string[] | undefined} */
  #servers;

  getServers() {
    return [...(this.#servers ?? systemServers())];
  }

  /** @param {string[]} servers */
  setServers(servers) {
    this.#servers = checkedServers(servers);
  }

  /** No query is ever in flight. */
  cancel() {}
}
Object.assign(Resolver.prototype, absentMembers('dns', `${METHODS} setLocalAddress`));

const shared = new Resolver();

module.exports = {
  ...errorCodes,
  ...absentMembers('dns', METHODS),
  getServers: () => shared.getServers(),
  setServers: (/** @type {string[]} */ servers) => shared.setServers(servers),
  Resolver,
};
