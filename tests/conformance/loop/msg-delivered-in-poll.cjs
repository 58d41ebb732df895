// Messages arrive in poll with a drain after each; one posted to the draining port joins the batch.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
const { port1, port2 } = new MessageChannel();
port2.onmessage = ({ data: name }) => {
  console.log(`message ${name}`);
  queueMicrotask(() => console.log(`  microtask ${name}`));
  process.nextTick(() => console.log(`  tick ${name}`));
  if (name === 'a') port1.postMessage('c');
  if (name === 'c') port2.close();
};
setImmediate(() => console.log('immediate'));
port1.postMessage('a');
port1.postMessage('b');
setTimeout(() => console.log('overdue timer'), 1);
queueMicrotask(() => console.log('microtask of the script'));
block(10);
