// A timer counts from the moment it is set, not from a time cached when the callback began.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setImmediate(() => {
  setTimeout(() => console.log('40 ms, set before blocking'), 40);
  block(50);
  setTimeout(() => console.log('5 ms, set after blocking'), 5);
});
