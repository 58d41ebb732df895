// A top-level await that can never settle lets the loop finish, then exits with code 13.
process.on('beforeExit', (code) => console.log(`beforeExit ${code}`));
process.on('exit', (code) => console.log(`exit event ${code}`));
setTimeout(() => console.log('timer'), 5);
await new Promise(() => {});
console.log('WRONG: resumed');
