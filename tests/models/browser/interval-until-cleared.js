let runs = 0;
const id = setInterval(() => {
  console.log('run', ++runs);
  Promise.resolve().then(() => console.log('promise', runs));
  if (runs === 3) clearInterval(id);
}, 5);
