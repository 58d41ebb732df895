const { readFile } = require('node:fs/promises');
const { setTimeout: sleep } = require('node:timers/promises');

const read = readFile(__filename).then(() => 'read');
const timeout = sleep(200, 'timed out');
Promise.race([read, timeout]).then(console.log);
