// flags: --no-deprecation
const { spawnSync } = require('node:child_process');
const { PassThrough } = require('node:stream');
const { TLSSocket } = require('node:tls');

// jest
const copy = Object.create(Object.getPrototypeOf(process));
for (let above = Object.getPrototypeOf(process); above !== null; above = Object.getPrototypeOf(above)) {
  above.constructor.call(copy);
}
copy.on('event', console.log).emit('event', process.constructor.name);

// yarn
console.log(Object.keys(process.binding('natives')).includes('fs'), process.binding('uv').errname(-2));

// nyc
const spawner = process.binding('spawn_sync');
const { spawn } = spawner;
spawner.spawn = (options) => spawn({ ...options, envPairs: [...options.envPairs, 'ADDED=yes'] });
console.log(spawnSync('printenv', ['ADDED'], { encoding: 'utf8' }).stdout);

// got
console.log(typeof new TLSSocket(new PassThrough())._handle._parentWrap.constructor);

// ssh2
console.log(Array.isArray(require('node:crypto').getMacs()));
