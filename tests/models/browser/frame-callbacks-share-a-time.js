let first;
requestAnimationFrame((time) => {
  first = time;
  requestAnimationFrame((next) => console.log('next frame is later:', next > first));
});
requestAnimationFrame((time) => console.log('same frame:', time === first));
