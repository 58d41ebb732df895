const readline = require('node:readline');
const { PassThrough, Readable } = require('node:stream');
const { promisify } = require('node:util');

const output = { write: (text) => console.log('wrote', JSON.stringify(text)), on() {}, removeListener() {} };
const code = (error) => console.log(error.name, error.code, error.message);

async function main() {
  const chunks = ['one\r', '\ntwo\rthree\u2028', Buffer.from([0xc3]), Buffer.from([0xa9, 10, 10]), 'last'];
  for await (const line of readline.createInterface({ input: Readable.from(chunks), crlfDelay: Infinity }))
    console.log([line]);

  for (const { createInterface } of [readline, readline.promises]) {
    const input = new PassThrough();
    const lines = createInterface({ input, output });
    const ask = createInterface === readline.createInterface ? promisify(lines.question) : lines.question;
    const answer = ask.call(lines, 'name? ');
    input.write('Ada\n');
    console.log(await answer);
    const controller = new AbortController();
    const abandoned = ask.call(lines, 'age? ', { signal: controller.signal });
    controller.abort();
    await abandoned.catch(code);
    lines.close();
    await ask.call(lines, 'late? ').catch(code);
  }

  for (const options of [
    { completer: 1 },
    { history: 1 },
    { historySize: -1 },
    { historySize: '1' },
    { tabSize: 0 },
    { escapeCodeTimeout: null },
    { signal: {} },
  ]) {
    await Promise.try(() => readline.createInterface({ input: new PassThrough(), ...options })).catch(code);
  }

  const keyboard = new PassThrough();
  readline.emitKeypressEvents(keyboard);
  keyboard.on('keypress', (text, key) => console.log(JSON.stringify([text, key])));
  for (const keys of [
    'aZ!é\x01\x00 ',
    '\x1b[1;6A\x1bOP\x1b[15;3~',
    '\x1b[',
    'Z\x1b[[A\x1b[2^',
    '\x1b\x1b[B\x1bx\x1b\r\x1b[99x\x1b[200~',
  ]) {
    keyboard.emit('data', keys);
  }

  readline.cursorTo(output, 1, 2);
  readline.moveCursor(output, -1, 3);
  readline.clearLine(output, -1);
  const screen = new PassThrough();
  await new readline.promises.Readline(screen).cursorTo(0).rollback().clearLine(0).clearScreenDown().commit();
  output.write(`${screen.read()}`);
}

main();
