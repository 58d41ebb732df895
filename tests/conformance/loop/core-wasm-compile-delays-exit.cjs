// A pending WebAssembly.compile finishes before beforeExit, and work it schedules still runs.
const emptyModule = new Uint8Array([0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
WebAssembly.compile(emptyModule).then((compiled) => {
  console.log(`compiled: ${compiled instanceof WebAssembly.Module}`);
  setTimeout(() => console.log('timer'), 1);
});
process.on('beforeExit', () => console.log('beforeExit'));
console.log('script end');
