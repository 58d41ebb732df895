// spawn is a tick and close follows exit; a failed spawn gives error, then close, and no exit.
const { spawn } = require('node:child_process');
function trace(child, name) {
  child.on('spawn', () => console.log(`${name}: spawn`));
  child.on('error', (error) => console.log(`${name}: error ${error.code}`));
  child.on('exit', (code, signal) => console.log(`${name}: exit ${code} ${signal}`));
  child.on('close', (code, signal) => console.log(`${name}: close ${code} ${signal}`));
  process.nextTick(() => console.log(`${name}: tick queued after the call`));
  return child;
}
const good = trace(spawn('sh', ['-c', 'echo text; read stop; exit 3']), 'good');
good.stdout.once('data', () => {
  console.log('good: data');
  good.stdin.end();
});
good.on('close', () => setImmediate(() => trace(spawn(`${__filename}.absent`), 'missing')));
