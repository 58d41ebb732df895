setImmediate(() => {
  console.log('immediate 1');
  Promise.resolve().then(() => console.log('promise'));
});
setImmediate(() => console.log('immediate 2'));
