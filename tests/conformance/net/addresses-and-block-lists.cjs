const net = require('node:net');

const texts = [
  '1.2.3.4',
  '01.2.3.4',
  '::',
  '1::',
  '1:2:3:4:5:6:7::',
  '1::2::3',
  '::1.2.3.4',
  '1.2.3.4::',
  'fe80::1%lo',
];
console.log(texts.map(net.isIP).join(' '));
for (const address of ['1:0:0:2:0:0:0:3', '0:0:0:0:0:0:0:1', '::FFFF:102:304', '10:0:0:0:0:0:0:0', '1:0:2:3:4:5:6:7']) {
  console.log(new net.SocketAddress({ address, family: 'IPv6' }).address);
}
console.log(net.SocketAddress.parse('[1:0::]:8080'), net.SocketAddress.parse('name:1'));

const list = new net.BlockList();
list.addRange('10.0.0.5', '10.0.0.9');
list.addAddress('1.1.1.1');
list.addCIDR('8592:757c::/32');
list.addSubnet('192.168.1.77', 24);
console.log(list, list.size);
console.log(['10.0.0.4', '10.0.0.9', '192.168.1.0', 'junk'].map((address) => list.check(address)));
console.log(['::ffff:1.1.1.1', '8592:757c:1::', '::1'].map((address) => list.check(address, 'ipv6')));
list.removeAddress('1.1.1.1');
console.log(list.check('1.1.1.1'), structuredClone(list).check('10.0.0.7'));
