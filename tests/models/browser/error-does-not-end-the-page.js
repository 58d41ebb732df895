setTimeout(() => {
  Promise.resolve().then(() => console.log('promise'));
  throw new Error('oops');
});
setTimeout(() => console.log('next timer'));
