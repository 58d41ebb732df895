const id = setTimeout(() => console.log('cleared'));
console.log(typeof id);
clearInterval(id);
