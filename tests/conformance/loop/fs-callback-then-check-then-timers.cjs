// A file callback runs in poll, so its immediate beats even an overdue timer.
const fs = require('node:fs');
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
fs.readFile(__filename, (error) => {
  console.log(`read, error: ${error}`);
  setTimeout(() => console.log('overdue timer'), 1);
  setImmediate(() => console.log('immediate'));
  queueMicrotask(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
  block(10);
});
