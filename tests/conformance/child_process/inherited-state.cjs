const { spawnSync } = require('node:child_process');

// With SIGCHLD ignored, the kernel would drop each child's status.
const program = `
  const { spawn, spawnSync } = require('node:child_process');
  console.log(spawnSync('sh', ['-c', 'exit 3']).status);
  spawn('sh', ['-c', 'exit 4']).on('exit', console.log);`;
const options = { encoding: 'utf8' };
console.log(spawnSync('env', ['--ignore-signal=CHLD', process.execPath, '-e', program], options).stdout);

// The end of the input is a shutdown, so the child may still write to its descriptor 0.
const { status, signal, stdout } = spawnSync('sh', ['-c', 'cat; echo back >&0; echo done'], {
  ...options,
  input: 'a ',
});
console.log(status, signal, stdout);
