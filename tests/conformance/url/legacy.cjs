process.noDeprecation = true;
const punycode = require('node:punycode');
const querystring = require('node:querystring');
const url = require('node:url');

console.log(url.parse(' HTTP://a%40b:c@[::1]:81\\p q?x=1&x=2#h ', true));
console.log(
  url.parse('//host/p').host,
  url.parse('//host/p', false, true).host,
  url.parse('mailto:me@mañana.example').href,
);
console.log(url.format({ protocol: 'https', hostname: '::1', port: 1, pathname: 'a#b', query: { k: [1, 2] } }));
for (const target of ['', '?q', '#f', 'g/', '../../../g', '//other', 'https:g', 'ftp://u@h']) {
  console.log(url.resolve('http://me@a/b/c/d?old#old', target), url.resolve('b/c', target));
}

console.log(
  querystring.parse('a=1+2&a=%zz&&b&=c&__proto__=%E2%82%AC'),
  querystring.parse('a:1;b:2;c:3', ';', ':', { maxKeys: 2 }),
);
console.log(querystring.stringify({ 'a b': ['€', 2n], none: [], object: {}, large: 1e21 }));
console.log(punycode.toASCII('mañana.例え.com'), punycode.toUnicode('xn--maana-pta.xn--r8jz45g.com'));
