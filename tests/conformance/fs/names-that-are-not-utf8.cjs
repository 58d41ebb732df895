const fs = require('node:fs');
const { print } = require('./fixtures/scratch.cjs');

const odd = Buffer.from('top/caf\xe9', 'latin1');
fs.mkdirSync(odd, { recursive: true });
fs.writeFileSync(Buffer.concat([odd, Buffer.from('/\xff', 'latin1')]), 'kept');
fs.symlinkSync(odd, 'link');

print(fs.readdirSync('top'), fs.readdirSync('top', 'buffer'), fs.readdirSync('top', 'latin1'));
print(fs.readlinkSync('link', 'hex'), fs.realpathSync.native('link', 'latin1'));
fs.cpSync('top', 'copy', { recursive: true });
print(fs.readFileSync(Buffer.from('copy/caf\xe9/\xff', 'latin1'), 'utf8'));
fs.rmSync('top', { recursive: true });
print(fs.readdirSync('.'));
