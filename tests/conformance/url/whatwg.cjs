const { domainToUnicode, fileURLToPath, format, pathToFileURL } = require('node:url');

const url = new URL('../ü?b=2&a=1#top', 'HTTPS://me:pw@Bücher.example:443/x/y/');
console.log(url, domainToUnicode(url.hostname), format(url, { unicode: true, auth: false, fragment: false }));

const { searchParams } = url;
searchParams.append('a', 'x y&z');
searchParams.sort();
url.port = '8080';
url.protocol = 'mailto';
console.log(url.href);
url.search = 'only=%ff';
console.log(searchParams, searchParams.entries(), searchParams === url.searchParams);

console.log(URL.canParse('/x'), URL.parse('/x'), URL.parse('blob:https://a.example/id').origin);
try {
  url.href = 'no scheme';
} catch (error) {
  console.log(error.code, error.input, url.host);
}

const file = pathToFileURL('/a b/50%#?.txt');
console.log(file.href, fileURLToPath(file), fileURLToPath('file://host/share/x', { windows: true }));
