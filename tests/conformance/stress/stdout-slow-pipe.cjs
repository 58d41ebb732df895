// Megabytes written to a pipe whose reader starts late arrive whole and in order before a natural exit.
const { spawnSync } = require('node:child_process');
const row = (i) => `${i} ${'\u00e9\u20ac.'.repeat(i % 40)}`;
const modes = {
  lines() {
    for (let i = 0; i < 40000; i++) console.log(row(i));
  },
  single() {
    process.stdout.write(Buffer.alloc(16 << 20, 'abcdefg'));
  },
  drain(i = 0) {
    while (i < 40000)
      if (!process.stdout.write(row(i++) + '\n')) return process.stdout.once('drain', () => modes.drain(i));
  },
  exitCode() {
    console.log('z'.repeat(3 << 20));
    process.exitCode = 3;
  },
};
if (process.argv[2]) modes[process.argv[2]]();
else
  for (const mode of Object.keys(modes)) {
    const script = '{ "$0" "$1" "$2"; echo "status $?" >&2; } | { sleep 0.3; cksum; }';
    const r = spawnSync('sh', ['-c', script, process.execPath, __filename, mode], { encoding: 'utf8', timeout: 90000 });
    console.log(mode, r.stdout.trim(), r.stderr.match(/^status \d+$/m)?.[0]);
  }
