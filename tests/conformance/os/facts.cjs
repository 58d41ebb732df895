const os = require('node:os');

console.log(
  os.type(),
  `${os.platform}`,
  os.EOL === '\n',
  os.devNull,
  os.constants.signals.SIGTERM,
  require('node:constants').O_CREAT,
);
console.log(
  os.totalmem() >= os.freemem(),
  os.loadavg().length,
  Object.keys(os.cpus()[0].times),
  Object.keys(os.userInfo()),
);
console.log(navigator.hardwareConcurrency === os.availableParallelism(), navigator.userAgent);
for (const directory of ['/scratch/', '/']) {
  process.env.TMPDIR = directory;
  console.log(os.tmpdir());
}
for (const action of [() => os.getPriority(-1), () => os.setPriority(20), () => new Navigator()]) {
  try {
    action();
  } catch (error) {
    console.log(String(error), error.info);
  }
}
