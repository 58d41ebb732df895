// A timer that is long overdue still waits for every microtask the script queued.
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
console.log('script top');
Promise.resolve().then(() => console.log('early reaction'));
setTimeout(() => console.log('timer'), 0);
block(50);
Promise.resolve().then(() => console.log('late reaction'));
console.log('script bottom');
