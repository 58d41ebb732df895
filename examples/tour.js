setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));

async function greet() {
  await null;
  console.log('after await');
}
greet().then(() => console.log('then'));
process.nextTick(() => console.log('tick'));
console.log('script');
