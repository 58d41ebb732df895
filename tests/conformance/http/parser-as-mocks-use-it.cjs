// Libraries that intercept requests parse them with Node's own parser, and then dispose of it.
const { HTTPParser } = require('node:_http_common');

const parser = new HTTPParser();
parser.initialize(HTTPParser.REQUEST, {});
parser[HTTPParser.kOnHeadersComplete] = (_major, _minor, headers, _method, url) => console.log(url, headers);
parser[HTTPParser.kOnBody] = (body) => console.log(String(body));
parser[HTTPParser.kOnMessageComplete] = () => console.log('complete');
parser.execute(Buffer.from('POST /a HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi'));
parser.remove();
parser.free();
console.log('freed');
