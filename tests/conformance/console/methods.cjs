const { Console } = require('node:console');
const { Writable } = require('node:stream');

console.log('words', 1, true, -0);
console.log();
console.log('100%', '%d', 5);
console.group('group');
console.log('two\nlines', { a: [1] });
console.groupCollapsed();
console.count();
console.count();
console.countReset();
console.count();
console.groupEnd();
console.groupEnd();
console.dir({ a: { b: { c: 1 } } }, { depth: 0 });
console.table([{ a: 1, b: '日本' }, { b: { x: 1, y: 2, z: 3 }, 0: [1, 2, 3, 4] }, 'text']);
console.table({ row: { a: 1, b: 2 }, other: 5 }, ['b', 'c']);
for (const data of [
  new Map([['k', [1]]]),
  new Set([[1]]),
  new Map([[1, 2]]).keys(),
  new Map([[1, 2]]).entries(),
  [],
  5,
])
  console.table(data);

const collect = (name) =>
  new Writable({
    write(chunk, _encoding, done) {
      console.log(name, JSON.stringify(`${chunk}`.replace(/[\d.]+m?s|\n +at .*/g, '')));
      done();
    },
  });
const own = new Console({ stdout: collect('out'), stderr: collect('err'), colorMode: true, groupIndentation: 4 });
own.group(1);
own.warn('%s', 'careful', null);
own.assert(false, 'got %d', 2);
own.assert(false);
own.trace('here');
own.time('t');
own.timeLog('t', 'so far');
own.timeEnd('t');
console.log(own instanceof Console, console instanceof Console, {} instanceof Console, `${own}`, own.log.name);

new Console(new Writable({ write: (_chunk, _encoding, done) => done(new Error('ignored')) })).log('lost');
for (const options of [
  undefined,
  { stdout: process.stdout, colorMode: 1 },
  { stdout: process.stdout, colorMode: true, inspectOptions: { colors: false } },
]) {
  try {
    new Console(options);
  } catch (error) {
    console.log(error.code, error.message);
  }
}

const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, `seen: ${text}`);
console.log('through the stream');
