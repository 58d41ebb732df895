// Arguments and environment values that are not UTF-8 decode with U+FFFD; odd process.env writes do not abort.
const { spawnSync } = require('node:child_process');
if (process.argv[2] === 'child') {
  console.log('argv', process.argv.slice(3).map(escape).join('|'));
  console.log('value', escape(process.env.RAW), 'copied', escape({ ...process.env }.RAW));
  console.log(
    'empty',
    JSON.stringify(process.env.EMPTY),
    'equals',
    process.env.EQUALS,
    'long',
    process.env.LONG.length,
  );
  // Rust's set_var and remove_var panic on each of these; only survival is checked.
  for (const [key, value] of [
    ['', 'x'],
    ['A=B', 'x'],
    ['N\0UL', 'x'],
    ['NUL_VALUE', 'a\0b'],
  ]) {
    try {
      process.env[key] = value;
      void process.env[key];
      delete process.env[key];
    } catch {}
  }
  process.env.LONE = 'a\ud800b';
  process.env.NUMBER = 12;
  console.log('grandchild', String(spawnSync('sh', ['-c', 'printf %s "$LONE$NUMBER"']).stdout.toString('hex')));
} else {
  const script = String.raw`exec env "RAW=$(printf 'a\377b\303')" "$(printf 'K\376')=v" EMPTY= EQUALS=a=b=c \
    "$0" "$1" child "$(printf '\377\376')" "" "$(printf 'x\355\240\200y')" "$(printf '\303\251')" --help`;
  const env = { ...process.env, LONG: 'v'.repeat(100000) };
  const r = spawnSync('sh', ['-c', script, process.execPath, __filename], { env, encoding: 'utf8', timeout: 90000 });
  console.log(`${r.stdout}status ${r.status}`);
}
