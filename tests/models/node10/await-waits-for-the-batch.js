setImmediate(async () => {
  console.log('before await');
  await null;
  console.log('after await');
});
setImmediate(() => console.log('next immediate'));
