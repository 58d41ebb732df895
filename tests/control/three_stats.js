const fs = require('node:fs');
fs.stat(__filename, () => console.log('a'));
fs.stat(__filename, () => console.log('b'));
fs.stat(__filename, () => console.log('c'));
