setImmediate(() => {
  setImmediate(() => console.log('nested'));
  Promise.resolve().then(() => console.log('promise'));
});
setImmediate(() => console.log('second'));
