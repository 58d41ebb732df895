// Six requests that may finish in any of 720 orders, for --explore.
'use strict';

const fs = require('node:fs');

for (const name of 'abcdef') fs.stat(__filename, () => console.log(name));
