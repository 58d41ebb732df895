const { isatty, WriteStream } = require('node:tty');

const environments = [
  {},
  { TERM: 'xterm' },
  { TERM: 'xterm-256color' },
  { TERM: 'dumb', COLORTERM: 'truecolor' },
  { COLORTERM: '24bit' },
  { FORCE_COLOR: '2' },
  { FORCE_COLOR: '0', TERM: 'xterm' },
  { NO_COLOR: '1', TERM: 'xterm' },
  { CI: '1', GITHUB_ACTIONS: '1' },
  { CI: '1', TERM: 'xterm' },
  { TMUX: '1' },
];
const { getColorDepth, hasColors } = WriteStream.prototype;
for (const env of environments) console.log(env, getColorDepth(env), hasColors(env), hasColors(256, env));
console.log([-1, 1.5, '1', 2 ** 40].map(isatty));
