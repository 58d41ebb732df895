// A closed pipe gives EPIPE and a full device ENOSPC on stdout: an error event or exit 1, never a signal or panic.
const fs = require('node:fs');
const { spawnSync } = require('node:child_process');
const fact = (s) => fs.writeSync(2, `fact ${s}\n`);
const chunk = Buffer.alloc(65536, 'x');
const pump = (left = 200) =>
  process.stdout.write(chunk, (e) => {
    if (!e && left) setImmediate(pump, left - 1);
  });
const modes = {
  handled() {
    process.stdout.once('error', (e) => fact(`${e.code} ${e.syscall}`));
    pump();
  },
  unhandled() {
    pump();
  },
  console() {
    console.log('x'.repeat(1 << 20));
    fact('survived');
  },
  writeSync() {
    try {
      for (let i = 0; i < 200; i++) fs.writeSync(1, chunk);
    } catch (e) {
      fact(e.code);
    }
  },
};
if (process.argv[2]) modes[process.argv[2]]();
else
  for (const [name, sink] of [
    ['closed pipe', '| true'],
    ['full device', '>/dev/full'],
  ]) {
    for (const mode of Object.keys(modes)) {
      const script = `{ "$0" "$1" "$2"; echo "fact status $?" >&2; } ${sink}`;
      const r = spawnSync('sh', ['-c', script, process.execPath, __filename, mode], {
        encoding: 'utf8',
        timeout: 90000,
      });
      console.log(`${name}, ${mode}:`, r.stderr.match(/(?<=^fact ).*/gm)?.join(', '));
    }
  }
