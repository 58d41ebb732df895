setTimeout(() => {
  console.log('timer 1');
  Promise.resolve().then(() => console.log('promise'));
});
setTimeout(() => console.log('timer 2'));
