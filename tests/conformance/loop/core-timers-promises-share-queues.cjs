// Promise timers sit in the same queues as callback timers and resume in the drain that follows them.
const timers = require('node:timers/promises');
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
setTimeout(() => console.log('callback timer 1'), 1);
timers.setTimeout(1, 'promise timer').then((value) => console.log(value));
setTimeout(() => console.log('callback timer 2'), 1);
setImmediate(() => console.log('callback immediate 1'));
timers.setImmediate('promise immediate').then((value) => console.log(value));
timers.scheduler.yield().then(() => console.log('scheduler.yield'));
setImmediate(() => console.log('callback immediate 2'));
timers.setTimeout(60000, 'WRONG: ref false', { ref: false }).then((value) => console.log(value));
block(10);
