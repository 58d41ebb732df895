// process.exit and uncaught errors end the process promptly with the right status while every kind of work is pending.
const fs = require('node:fs'),
  net = require('node:net'),
  zlib = require('node:zlib');
const { spawn } = require('node:child_process');
const endings = {
  direct: () => process.exit(3),
  'file callback': () => fs.readFile(__filename, () => process.exit(4)),
  microtask: () => Promise.resolve().then(() => process.exit(5)),
  'inside a getter': () =>
    fs.readFileSync(__filename, {
      get encoding() {
        process.exit(6);
      },
    }),
  'try and finally': () => {
    try {
      process.exit(7);
    } finally {
      fs.writeSync(1, 'finally ran;');
    }
  },
  'again in the exit listener': () => {
    process.on('exit', () => process.exit(9));
    process.exit(8);
  },
  throw: () => {
    throw new Error('expected');
  },
  rejection: () => Promise.reject(new Error('expected')),
};
if (process.argv[2]) {
  process.on('exit', (code) => {
    fs.writeSync(1, `listener ${code};`);
    setTimeout(() => fs.writeSync(1, 'timer ran;'), 0);
  });
  process.stdin.resume(); // stays open and silent
  setInterval(() => {}, 1);
  const big = Buffer.alloc(16 << 20, 'work');
  const server = net
    .createServer((s) =>
      s.once('data', () => {
        s.pause();
        for (let i = 0; i < 200; i++) fs.readFile(__filename, () => {});
        for (let i = 0; i < 4; i++) zlib.gzip(big.subarray(0, 1 << 20), () => {});
        endings[process.argv[2]]();
      }),
    )
    .listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').write(big));
} else
  (async () => {
    for (const name of Object.keys(endings)) {
      const child = spawn(process.execPath, [__filename, name], {
        stdio: ['pipe', 'pipe', 'ignore'],
        timeout: 90000,
        killSignal: 'SIGKILL',
      });
      let out = '';
      child.stdout.on('data', (b) => {
        out += b;
      });
      await new Promise((r) =>
        child.on('close', (code, signal) => r(console.log(`${name}: ${out} status ${code} ${signal}`))),
      );
    }
  })();
