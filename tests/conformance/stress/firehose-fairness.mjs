// A socket that never runs dry does not starve timers, immediates, file callbacks or a second socket.
import fs from 'node:fs';
import net from 'node:net';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
const host = '127.0.0.1',
  LIMIT = 15000;
if (process.argv[2]) {
  const s = net.connect(Number(process.argv[2]), host).on('error', () => {});
  const chunk = Buffer.alloc(4 << 20);
  let left = 256;
  (function pump(e) {
    if (!e && left--) s.write(chunk, pump);
    else s.destroy();
  })();
} else {
  const sink = net.createServer().listen(0, host),
    echo = net.createServer((s) => s.pipe(s)).listen(0, host);
  await Promise.all([once(sink, 'listening'), once(echo, 'listening')]);
  const child = spawn(process.execPath, [import.meta.filename, String(sink.address().port)], {
    stdio: 'ignore',
    timeout: 90000,
  });
  const exit = once(child, 'exit');
  const [hose] = await once(sink, 'connection');
  // The consumer is slower than the producer, so a read-until-empty loop never ends. Progress is counted in chunks.
  let chunks = 0;
  hose.on('data', () => {
    if (++chunks === LIMIT) hose.destroy();
    for (const until = performance.now() + 1; performance.now() < until; );
  });
  await once(hose, 'data');
  const side = net.connect(echo.address().port, host);
  const probe = async (name, start) => {
    for (let i = 0; i < 8; i++) await new Promise(start);
    return `${name} ran during the flood ${!hose.destroyed}`;
  };
  console.log(
    (
      await Promise.all([
        probe('timers', (r) => setTimeout(r, 2)),
        probe('immediates', (r) => setImmediate(r)),
        probe('file callbacks', (r) => fs.stat(import.meta.filename, r)),
        probe('second socket', (r) => side.once('data', r).write('x')),
      ])
    ).join('\n'),
  );
  side.end();
  hose.destroy();
  sink.close();
  echo.close();
  console.log('sender status', (await exit)[0]);
}
