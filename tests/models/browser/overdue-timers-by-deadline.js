const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setTimeout(() => console.log('10 ms, first'), 10);
setTimeout(() => console.log('200 ms'), 200);
block(220);
setTimeout(() => console.log('10 ms, last'), 10);
block(20);
