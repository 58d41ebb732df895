async function greet() {
  console.log('before await');
  await null;
  console.log('after await');
}

greet().then(() => console.log('greet is done'));
console.log('script');
