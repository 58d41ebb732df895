const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setTimeout(() => {
  console.log('1 ms');
  Promise.resolve().then(() => console.log('promise'));
}, 1);
setTimeout(() => console.log('100 ms'), 100);
block(120);
