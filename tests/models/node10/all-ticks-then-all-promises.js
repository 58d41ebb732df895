for (const n of [1, 2])
  setImmediate(() => {
    Promise.resolve().then(() => console.log('promise', n));
    process.nextTick(() => console.log('tick', n));
    console.log('immediate', n);
  });
