// Ports are served one at a time in creation order, whatever the order of posting.
const channels = ['old', 'young'].map((name) => {
  const channel = new MessageChannel();
  channel.port2.onmessage = ({ data: n }) => {
    console.log(`${name} port got ${n}`);
    if (n === 2) channel.port2.close();
  };
  return channel;
});
for (const n of [1, 2]) {
  channels[1].port1.postMessage(n);
  channels[0].port1.postMessage(n);
}
