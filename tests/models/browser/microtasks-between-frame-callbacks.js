requestAnimationFrame(() => {
  console.log('frame 1');
  Promise.resolve().then(() => console.log('promise'));
});
requestAnimationFrame(() => console.log('frame 2'));
