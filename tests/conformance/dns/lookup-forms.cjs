const dns = require('node:dns');
const { promisify } = require('node:util');

async function main() {
  console.log(await dns.promises.lookup('localhost', 4), await promisify(dns.lookup)('::1'));
  console.log(await dns.promises.lookup('127.0.0.1', { all: true }));
  const many = await Promise.all(Array.from({ length: 20 }, () => dns.promises.lookup('localhost', { family: 4 })));
  console.log(new Set(many.map(({ address }) => address)));
  for (const args of [
    [1, () => {}],
    ['localhost'],
    ['localhost', 5, () => {}],
    ['localhost', { hints: 1 }, () => {}],
  ]) {
    try {
      dns.lookup(...args);
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
}
main();
