const fs = require('node:fs');
const attempt = (action) => {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message.replace(process.cwd(), '.'));
  }
};

process.umask('027');
console.log(process.umask(0o22).toString(8), process.umask().toString(8));
console.log(
  Object.keys(process.memoryUsage()),
  Object.keys(process.cpuUsage()),
  Object.keys(process.resourceUsage()).length,
);
console.log(process.getBuiltinModule('node:fs') === fs, process.getBuiltinModule('left-pad'), String(process));
attempt(() => process.chdir('no such directory'));
attempt(() => process.hrtime([1]));
attempt(() => process.cpuUsage({ user: -1, system: 0 }));
attempt(() => process.setuid('no such user'));
attempt(() => process.umask('9'));
attempt(() => process.execve('/bin/true', [1]));
attempt(() => process.loadEnvFile('no such file'));
attempt(() =>
  ['--no_warnings', 'require', '--title=x', '--nothing'].map((flag) => process.allowedNodeEnvironmentFlags.has(flag)),
);

const timer = setTimeout(() => {}, 1e6);
fs.stat('.', () => {});
console.log(process.getActiveResourcesInfo().filter((kind) => !/Pipe|TTY/.test(kind)));
process.unref(timer);

process.setUncaughtExceptionCaptureCallback((error) => console.log('captured', error));
attempt(() => process.setUncaughtExceptionCaptureCallback(() => {}));
throw 'this';
