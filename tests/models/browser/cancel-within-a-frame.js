requestAnimationFrame(() => {
  console.log('frame 1');
  cancelAnimationFrame(second);
});
const second = requestAnimationFrame(() => console.log('cancelled'));
