const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setTimeout(() => process.nextTick(() => clearTimeout(second)), 1);
const second = setTimeout(() => console.log('ran all the same'), 1);
block(10);
