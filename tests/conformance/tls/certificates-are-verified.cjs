const { AUTHORITY, LOCAL, exchange, issue, selfSigned, withChain } = require('./fixtures/kit.cjs');

const root = selfSigned('root');
const ca = root.cert;
const leaf = issue(root, 'localhost');
const middle = issue(root, 'middle', AUTHORITY);
const below = issue(middle, 'localhost');
const own = selfSigned('localhost', { extensions: LOCAL });
const last = issue(root, 'last', ['basicConstraints=CA:TRUE,pathlen:0']);
const tooDeep = issue(last, 'deep', AUTHORITY);
const limited = issue(root, 'limited', [...AUTHORITY, 'nameConstraints=critical,permitted;DNS:in.test']);
const named = (issuer, name) => issue(issuer, name, [`subjectAltName=DNS:${name}`]);
const plain = issue(root, 'plain', ['basicConstraints=CA:FALSE']);
const lapsed = issue(root, 'lapsed', AUTHORITY, -1);
const old = issue(root, 'old', []);

const cases = {
  trusted: [leaf, { ca }],
  'unknown authority': [leaf, {}],
  'unknown root sent along': [withChain(leaf, root), {}],
  'self-signed': [own, {}],
  'self-signed, and another trusted': [own, { ca: selfSigned('localhost').cert }],
  'self-signed and trusted': [own, { ca: own.cert }],
  expired: [issue(root, 'localhost', LOCAL, -1), { ca }],
  'expired issuer': [withChain(issue(lapsed, 'localhost'), lapsed), { ca }],
  'wrong name': [leaf, { ca, servername: 'other.test' }],
  'wrong address': [named(root, 'localhost'), { ca }],
  wildcard: [named(root, '*.in.test'), { ca, servername: 'a.in.test' }],
  'wildcard, two labels': [named(root, '*.in.test'), { ca, servername: 'a.b.in.test' }],
  'version 1, common name': [issue(root, 'localhost', []), { ca, servername: 'localhost' }],
  'version 1 over TLS 1.2': [issue(root, 'localhost', []), { ca, servername: 'localhost', maxVersion: 'TLSv1.2' }],
  'common name beside other names': [issue(root, 'a.test'), { ca, servername: 'a.test' }],
  intermediate: [withChain(below, middle), { ca }],
  'intermediate missing': [below, { ca }],
  'root missing': [withChain(below, middle), {}],
  'only the intermediate trusted': [below, { ca: middle.cert }],
  'partial chain allowed': [below, { ca: middle.cert, allowPartialTrustChain: true }],
  'issued by a leaf': [withChain(issue(plain, 'localhost'), plain), { ca }],
  'issued by a version 1 leaf': [withChain(issue(old, 'localhost'), old), { ca }],
  'forged issuer': [issue(selfSigned('root'), 'localhost', []), { ca, servername: 'localhost' }],
  'chain too long': [withChain(issue(tooDeep, 'localhost'), tooDeep, last), { ca }],
  'for clients only': [issue(root, 'localhost', [...LOCAL, 'extendedKeyUsage=clientAuth']), { ca }],
  'unknown critical extension': [issue(root, 'localhost', [...LOCAL, '1.2.3.4=critical,ASN1:NULL']), { ca }],
  'within name constraints': [withChain(named(limited, 'a.in.test'), limited), { ca, servername: 'a.in.test' }],
  'outside name constraints': [withChain(named(limited, 'ain.test'), limited), { ca, servername: 'ain.test' }],
  'common name outside them': [withChain(issue(limited, 'a.test', []), limited), { ca, servername: 'a.test' }],
  'own check': [leaf, { ca, checkServerIdentity: () => Object.assign(new Error('pin'), { code: 'PINNED' }) }],
  'let through': [own, { rejectUnauthorized: false }],
  'only false lets through': [own, { rejectUnauthorized: 0 }],
};

(async () => {
  for (const [name, [server, client]] of Object.entries(cases)) {
    const describe = (socket) => socket.authorizationError ?? socket.authorized;
    const result = await exchange(server, { ...client, early: true }, describe);
    console.log(`${name}: ${result.error ?? result.client}, the server heard ${result.heard ? 'data' : 'nothing'}`);
  }
})();
