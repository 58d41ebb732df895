// --max-old-space-size is honoured: a script that fits finishes, one that outgrows it ends unsuccessfully and keeps its earlier output.
const { spawnSync } = require('node:child_process');
if (process.argv[2]) {
  console.log('started');
  const held = [];
  // Each entry is at least 4 KiB, so the larger count needs 256 MiB or more.
  for (let i = 0; i < Number(process.argv[2]); i++) held.push(new Array(1024).fill(i));
  console.log('finished', String(held.length));
} else
  for (const count of ['500', '65536']) {
    const r = spawnSync(
      'sh',
      ['-c', 'ulimit -c 0; exec "$0" --max-old-space-size=48 "$1" "$2"', process.execPath, __filename, count],
      { encoding: 'utf8', timeout: 90000 },
    );
    console.log(`${count}: ${JSON.stringify(r.stdout)}, succeeded ${r.status === 0}, timed out ${!!r.error}`);
  }
