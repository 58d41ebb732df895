const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setTimeout(() => console.log('1 ms'), 1);
setTimeout(() => console.log('0 ms'), 0);
block(10);
