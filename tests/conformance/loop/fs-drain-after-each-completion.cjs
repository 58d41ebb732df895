// Completions that arrive together are still separate callbacks, each followed by a full drain.
const fs = require('node:fs');
const block = (ms) => {
  const end = Date.now() + ms;
  while (Date.now() < end);
};
let arrived = 0;
for (let i = 0; i < 3; i++) {
  fs.stat(__filename, () => {
    const n = ++arrived;
    console.log(`completion ${n}`);
    queueMicrotask(() => console.log(`  microtask ${n}`));
    process.nextTick(() => console.log(`  tick ${n}`));
  });
}
block(30);
