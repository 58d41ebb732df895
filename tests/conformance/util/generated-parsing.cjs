// Feeds random input to each parser of node:util.
const { diff, format, MIMEType, parseArgs, parseEnv, stripVTControlCharacters } = require('node:util');
const { attempt, below, pick, report, several } = require('./fixtures/random.cjs');

const text = (limit, parts) => several(limit, () => pick(parts)).join('');
const options = {
  file: { type: 'string', short: 'f' },
  verbose: { type: 'boolean', short: 'v', multiple: true },
  color: { type: 'boolean', default: true },
};
const ARGS = [
  '-f',
  '-v',
  '-vvf',
  '-fx',
  '-vfx',
  '--file',
  '--file=-a',
  '--file=',
  '--no-color',
  '--no-file',
  '--color=1',
  '-z',
  '--',
  '-',
  'x',
  '--=a',
];

report(300, () => {
  const config = { args: several(4, () => pick(ARGS)), options, tokens: true, strict: below(2) === 0 };
  Object.assign(config, { allowNegative: below(2) === 0, allowPositionals: below(4) > 0 });
  return [config.args, attempt(() => parseArgs(config))];
});

report(300, () => {
  const source =
    pick(['text/HTML', ' a/b ', 'a/b', 'a/', 'a b/c']) +
    text(7, [';', ';', ' ', 'k=', 'K2=', 'v', '"', '"a b"', '\\', 'é']);
  return [source, attempt(() => `${new MIMEType(source)}`)];
});

report(300, () => {
  const line = () =>
    pick(['', '', ' ', 'export ', '# ']) +
    pick(['A=', 'B = ', 'C=']) +
    pick(['x', '"q"', '#']) +
    text(3, ['x', ' ', '#', '"q\\n"', "'s'", '`a\nb`', '=']);
  const source = several(3, line).join(pick(['\n', '\r\n', '\n\n']));
  return [source, parseEnv(source)];
});

report(200, () => diff(text(6, ['a', 'b', 'c']), text(6, ['a', 'b', 'c'])));

report(300, () => {
  const values = [
    'a',
    '0x1f',
    1.5,
    -0,
    2n,
    null,
    Symbol('s'),
    [1, [2]],
    { a: { b: 1 } },
    { toString: () => 'own' },
    new Map(),
    Object.create(null),
  ];
  const template = text(4, ['%s', '%d', '%i', '%f', '%j', '%o', '%O', '%c', '%%', '%', ' ', 'x']);
  return [template, attempt(() => format(template, ...several(3, () => pick(values))))];
});

report(100, () => {
  const source = text(4, [
    'a',
    ';',
    '\x1b[1;31m',
    '\x1b[2K',
    '\x1b]8;;http://a.test/?q=1+2\x07',
    '\x1b]0;a title\x1b\\',
    '\x9b4m',
    '\x1b[38:5:1m',
    '\x1b[?25l',
  ]);
  return [source, stripVTControlCharacters(source)];
});
