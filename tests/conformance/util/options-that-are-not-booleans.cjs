const { inspect, styleText } = require('node:util');

console.log(inspect([1], { showHidden: 1 }));
console.log(JSON.stringify([styleText('red', 'a', { validateStream: 0 }), styleText('red', 'a', { stream: null })]));
