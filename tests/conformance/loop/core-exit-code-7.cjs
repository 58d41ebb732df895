// A throw from the uncaughtException listener ends the process with code 7 and no exit event.
process.on('exit', () => console.log('WRONG: exit event'));
process.on('uncaughtException', (error) => {
  console.log(`handler: ${error.message}`);
  throw new Error('second');
});
setImmediate(() => {
  throw new Error('first');
});
setImmediate(() => console.log('WRONG: next immediate'));
