// Borrowing `unref` for another object takes nothing from the count that keeps the loop alive.
const timer = setTimeout(() => {
  console.log('timer');
  const immediate = setImmediate(() => console.log('immediate'));
  immediate.unref.call({});
}, 5);
timer.unref.call({});
