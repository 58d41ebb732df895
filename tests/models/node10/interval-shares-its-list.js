const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
const interval = setInterval(() => {
  console.log('interval');
  Promise.resolve().then(() => console.log('promise'));
  clearInterval(interval);
}, 1);
setTimeout(() => console.log('timer'), 1);
block(10);
