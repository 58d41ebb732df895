const dgram = require('node:dgram');
const dns = require('node:dns');
const { once } = require('node:events');
const net = require('node:net');

const short = (number) => [number >> 8, number & 255];
const text = (string) => [string.length, ...Buffer.from(string)];
const name = (string) => [...string.split('.').flatMap(text), 0];
const ASKED_NAME = [0xc0, 12];

const RECORDS = {
  1: [127, 0, 0, 9],
  2: name('ns.test'),
  5: [...text('alias'), ...ASKED_NAME],
  6: [...name('ns.test'), ...name('admin.test'), ...[1, 2, 3, 4, 5].flatMap((number) => [0, 0, 0, number])],
  12: name('host.test'),
  15: [0, 10, ...name('mail.test')],
  16: [...text('one'), ...text('two')],
  28: [0x20, 1, 0x0d, 0xb8, ...Array(11).fill(0), 1],
  33: [0, 1, 0, 2, 0, 80, ...name('service.test')],
  35: [0, 1, 0, 2, ...text('s'), ...text('SIP'), ...text(''), ...name('sip.test')],
  52: [3, 1, 1, 0xab, 0xcd],
  257: [0, ...text('issue'), ...Buffer.from('ca.test')],
};
const STATUSES = { missing: 3, failing: 2, refusing: 5 };

function respond(query, overTcp) {
  const end = query.indexOf(0, 12) + 5;
  const label = query.toString('latin1', 13, 13 + query[12]);
  const type = query.readUInt16BE(end - 4);
  const isCut = label === 'large' && !overTcp;
  const types = isCut || label === 'empty' || label in STATUSES ? [] : type === 255 ? [1, 28, 15, 2, 16, 6] : [type];
  const answers = types.flatMap((code) => [
    ...ASKED_NAME,
    ...short(code),
    0,
    1,
    0,
    0,
    0,
    60,
    ...short(RECORDS[code].length),
    ...RECORDS[code],
  ]);
  const header = [query[0], query[1], isCut ? 0x83 : 0x81, STATUSES[label] ?? 0, 0, 1, 0, types.length, 0, 0, 0, 0];
  return Buffer.from([...header, ...query.subarray(12, end), ...answers]);
}

/** Both protocols need the same port, and another program may hold it for one of them. */
async function serve() {
  const tcp = net.createServer((socket) =>
    socket
      .on('error', () => {})
      .on('data', (query) => {
        const response = respond(query.subarray(2), true);
        socket.write(Buffer.from([...short(response.length), ...response]));
      }),
  );
  await once(tcp.listen(0, '127.0.0.1').unref(), 'listening');
  const udp = dgram.createSocket('udp4').unref();
  udp.on('message', (query, { port }) => query.includes('silent') || udp.send(respond(query), port, '127.0.0.1'));
  return once(udp.bind(tcp.address().port, '127.0.0.1'), 'listening').then(
    () => `127.0.0.1:${udp.address().port}`,
    serve,
  );
}

const show = (promise) => promise.then(console.log, (error) => console.log(error.message, { ...error }));

async function main() {
  const server = await serve();
  const resolver = new dns.promises.Resolver();
  resolver.setServers([server]);
  for (const type of 'A AAAA NS CNAME SOA PTR MX TXT SRV NAPTR TLSA CAA ANY'.split(' '))
    await show(resolver.resolve('a.test', type));
  await show(resolver.resolve4('ttl.test', { ttl: true }).then(([record]) => Object.keys(record)));
  for (const label of ['large', 'empty', 'missing', 'failing', 'refusing', 'two.'])
    await show(resolver.resolve4(`${label}.test`));
  for (const address of ['192.0.2.1', '2001:db8::1', 'nonsense']) await show(resolver.reverse(address));

  const cancelled = resolver.resolve4('silent.test');
  resolver.cancel();
  await show(cancelled);
  const impatient = new dns.Resolver({ timeout: 1, tries: 1 });
  impatient.setServers([server]);
  console.log((await new Promise((resolve) => impatient.resolveTxt('silent.test', resolve))).code);
  dns.setServers([server]);
  dns.resolve6('b.test', console.log);
}
main();
