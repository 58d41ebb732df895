// What frameworks do to the classes: call them without `new`, swap prototypes, and supply sockets of their own.
const http = require('node:http');
const { duplexPair, PassThrough } = require('node:stream');
const { inherits } = require('node:util');

function Recorded(req) {
  http.ServerResponse.call(this, req);
  this.sendDate = false;
}
inherits(Recorded, http.ServerResponse);
const sink = new PassThrough();
const recorded = new Recorded({ method: 'GET', httpVersionMajor: 1, httpVersionMinor: 1 });
recorded.assignSocket(sink);
recorded.end('a');
console.log(JSON.stringify(`${sink.read()}`), recorded._headerSent, http.Agent() instanceof http.Agent);

const extended = Object.create(http.ServerResponse.prototype);
extended.send = function (text) {
  this.setHeader('X-Sent', 'yes').end(text);
};
const server = http.Server((req, res) => Object.setPrototypeOf(res, extended).send(req.url));
const [near, far] = duplexPair();
server.emit('connection', far);
http.get({ path: '/in-memory', createConnection: () => near }, (res) => {
  res.on('data', (bytes) => console.log(res.headers['x-sent'], `${bytes}`));
});
console.log(require('node:http2').constants.HTTP2_HEADER_PATH, require('node:https').globalAgent.defaultPort);
