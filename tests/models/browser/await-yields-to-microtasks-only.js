setTimeout(() => console.log('timer'));
(async () => {
  for (let step = 1; step <= 3; step++) {
    await null;
    console.log('step', step);
  }
})();
