// Runaway recursion is a catchable RangeError in every kind of callback and through built-ins.
import fs from 'node:fs';
import util from 'node:util';
import { EventEmitter } from 'node:events';

const dive = () => dive() + 1;
const check = (name, fn) => {
  try {
    fn();
    console.log(name, 'returned');
  } catch (e) {
    console.log(name, e.name);
  }
};
const inside = (name, schedule) => new Promise((done) => schedule(() => done(check(name, dive))));

check('plain', dive);
await inside('timeout', (f) => setTimeout(f, 1));
await inside('immediate', setImmediate);
await inside('nextTick', process.nextTick);
await inside('microtask', queueMicrotask);
await inside('fs callback', (f) => fs.stat(import.meta.filename, f));
check('toJSON', () =>
  JSON.stringify({
    toJSON() {
      return JSON.stringify(this);
    },
  }),
);
check('inspect', () =>
  util.inspect({
    [util.inspect.custom]() {
      return util.inspect(this);
    },
  }),
);
check('format', () =>
  util.format('%s', {
    toString() {
      return util.format('%s', this);
    },
  }),
);
check('emit', () => {
  const e = new EventEmitter();
  e.on('x', () => e.emit('x')).emit('x');
});
check('Buffer.from', () =>
  Buffer.from({
    valueOf() {
      return Buffer.from(this);
    },
  }),
);
check('structuredClone', () => {
  const o = {
    get x() {
      return structuredClone(o);
    },
  };
  structuredClone(o);
});

// Native calls made with almost no stack left either work or throw RangeError.
let worked = 0,
  other = 0;
(function edge() {
  try {
    edge();
  } catch {}
  if (worked >= 200) return;
  try {
    fs.statSync(import.meta.filename);
    Buffer.from('\u00e9'.repeat(40)).toString('base64');
    worked++;
  } catch (e) {
    if (!(e instanceof RangeError)) other++;
  }
})();
console.log(`at the edge: worked ${worked}, other errors ${other}`);

process.once('uncaughtException', (e) => {
  console.log('uncaught', e.name);
  setTimeout(() => {
    console.log('still running');
    dive();
  }, 1);
});
setTimeout(dive, 1);
