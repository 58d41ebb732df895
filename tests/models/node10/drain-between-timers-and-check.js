const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setTimeout(() => {
  console.log('timer');
  Promise.resolve().then(() => console.log('promise'));
}, 1);
setImmediate(() => console.log('immediate'));
block(10);
