const { once } = require('node:events');
const fs = require('node:fs');
const { text } = require('node:stream/consumers');
const { attempt, print } = require('./fixtures/scratch.cjs');

(async () => {
  let handle = await fs.promises.open('file', 'w+');
  print(await handle.write('one\n'), await handle.writev([Buffer.from('two\n')]));
  const pending = handle.read(Buffer.alloc(3), { position: 4 });
  await handle.close();
  print(await pending, handle.fd);
  await attempt('after close', () => handle.stat());

  handle = await fs.promises.open('file');
  print(await Array.fromAsync(handle.readLines()));
  await handle.close();

  // The streams call the functions that a package has put in place.
  const calls = [];
  for (const name of ['open', 'read', 'write', 'writev', 'close']) {
    const original = fs[name];
    fs[name] = (...args) => {
      calls.push(name);
      return original(...args);
    };
  }
  const output = fs.createWriteStream('file', { flags: 'r+', start: 2 });
  for (const event of ['open', 'ready', 'finish', 'close']) output.on(event, () => calls.push(`(${event})`));
  output.write('A');
  output.end('B');
  await once(output, 'close');
  const input = fs.ReadStream('file', { start: 1, end: 5, highWaterMark: 2 });
  print(await text(input), input.bytesRead, output.bytesWritten, calls.join(' '));
  await attempt('missing', () => text(fs.createReadStream('missing')));
})();
