const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log('message', data);
  Promise.resolve().then(() => console.log('promise'));
};
port2.postMessage(1);
port2.postMessage(2);
Promise.resolve().then(() => console.log('promise of the script'));
