// stdin reaches its end whether it is a file, pipe, socket, the null device or closed; unread, it does not block exit.
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
const { spawn, spawnSync } = require('node:child_process');
const digest = (b) => `${b.length} bytes, sum ${b.reduce((h, x) => (h * 31 + x) >>> 0, 0)}`;
const mode = process.argv[2];
if (mode === 'stream') {
  const parts = [];
  process.stdin.on('data', (b) => parts.push(b)).on('end', () => console.log(digest(Buffer.concat(parts))));
} else if (mode === 'sync') console.log(digest(fs.readFileSync(0)));
else if (mode === 'abandon') process.stdin.once('data', () => process.stdin.destroy());
else {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'stress-'));
  const input = Buffer.alloc(1000003, '0123456789\n');
  fs.writeFileSync(path.join(dir, 'in'), input);
  const kinds = {
    file: 'RUN <in',
    pipe: 'cat in | RUN',
    'late pipe': '{ printf a; sleep 0.2; printf b; } | RUN',
    'empty pipe': 'true | RUN',
    null: 'RUN </dev/null',
    closed: 'RUN <&-',
    socket: 'RUN',
  };
  for (const [name, line] of Object.entries(kinds))
    for (const how of ['stream', 'sync']) {
      const r = spawnSync('sh', ['-c', line.replace('RUN', '"$0" "$1" "$2"'), process.execPath, __filename, how], {
        cwd: dir,
        input: name === 'socket' ? input : undefined,
        timeout: 90000,
      });
      console.log(`${name}, ${how}: ${String(r.stdout).trim()}, status ${r.status}`);
    }
  fs.rmSync(dir, { recursive: true });
  const child = spawn(process.execPath, [__filename, 'abandon'], { timeout: 90000 });
  child.stdin.write('never ended');
  child.on('exit', (code, signal) => {
    console.log(`destroyed while open: ${code} ${signal}`);
    child.stdin.destroy();
  });
}
