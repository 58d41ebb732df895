requestAnimationFrame(() => {
  console.log('frame 1');
  setTimeout(() => console.log('timer'));
});
requestAnimationFrame(() => console.log('frame 2'));
