setImmediate(() =>
  Promise.resolve()
    .then(() => console.log('link 1'))
    .then(() => console.log('link 2')),
);
setImmediate(() => Promise.resolve().then(() => console.log('other chain')));
