// A pipe is shared with the shell, which must find it blocking again however the program ends.
const { execFileSync } = require('node:child_process');

const O_NONBLOCK = 0o4000;

for (const ending of ['', 'process.exit()', 'throw 1', 'process.kill(process.pid); for (;;);']) {
  const script = '("$0" -e "$1"; grep flags /proc/self/fdinfo/1) 2>/dev/null | cat';
  const output = execFileSync('sh', ['-c', script, process.execPath, `process.stdout; ${ending}`], {
    encoding: 'utf8',
  });
  console.log(JSON.stringify(ending), (Number.parseInt(output.split('\t')[1], 8) & O_NONBLOCK) === 0);
}
