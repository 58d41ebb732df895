// Types random keys into a narrow terminal, and checks the line, the events and every byte of output.
const { EventEmitter } = require('node:events');
const readline = require('node:readline');
const { pick, report, several } = require('../util/fixtures/random.cjs');

process.env.TERM = 'xterm';
const TEXT = ['a', 'b', 'al', 'word ', 'x.y', ' ', '-', '日', '😀', 'pasted\ttext', '\r', '\r', '\r\n', '\t', '\t'];
const CONTROL = [...'abefhklnpuwy'].map((letter) => String.fromCharCode(letter.charCodeAt(0) - 96));
const ESCAPED = [
  '[A',
  '[A',
  '[B',
  '[C',
  '[D',
  '[H',
  '[F',
  '[3~',
  '[1;5D',
  '[1;5C',
  '[3;5~',
  'b',
  'f',
  'd',
  'y',
  '\x7f',
];
const KEYS = [...TEXT, ...TEXT, ...CONTROL, ...ESCAPED.map((rest) => `\x1b${rest}`), '\x7f', '\x1f', '\x1e'];

function completer(line) {
  const word = line.split(' ').at(-1);
  return [['alpha', 'alpine', '', 'beta', 'b2'].filter((name) => name.startsWith(word)), word];
}

report(600, () => {
  const log = [];
  const terminal = Object.assign(new EventEmitter(), { columns: 20, pause() {}, resume() {} });
  terminal.write = (text) => log.push(text);
  const editor = readline.createInterface({
    input: terminal,
    output: terminal,
    terminal: true,
    completer,
    history: ['old', 'also'],
  });
  editor.on('line', (line) => log.push({ line }));
  editor.prompt();
  for (const keys of several(14, () => pick(KEYS))) {
    terminal.emit('data', keys);
    log.push([keys, editor.line, editor.cursor, editor.historyIndex]);
  }
  editor.close();
  return [log, editor.history];
});
