// Odd delays become 1 ms and keep creation order; overflow warns each time, negative and NaN warn once.
process.on('warning', (warning) => console.log(warning.name));
const delays = [
  ['1.9', 1.9],
  ['1', 1],
  ['0', 0],
  ['-5', -5],
  ['-6', -6],
  ['NaN', NaN],
  ['a word', 'soon'],
  ['undefined', undefined],
  ['null', null],
  ['a numeric string', '1'],
  ['2**31', 2 ** 31],
  ['Infinity', Infinity],
];
for (const [label, delay] of delays) setTimeout(() => console.log(`fired: ${label}`), delay);
try {
  setTimeout('not a function', 1);
} catch (error) {
  console.log(error.code);
}
