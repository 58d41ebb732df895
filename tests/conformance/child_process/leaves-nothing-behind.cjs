// Neither a descriptor nor a zombie stays, whether a child runs, is killed or never starts.
const { spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');

const closed = (child) => new Promise((resolve) => child.on('error', () => {}).on('close', (...how) => resolve(how)));

async function round() {
  const sleeper = spawn('sleep', ['60']);
  sleeper.kill('SIGKILL');
  spawnSync('no-such-program');
  const children = [spawn('echo', ['unread']), spawn('no-such-program'), sleeper];
  const endings = await Promise.all(children.map(closed));
  return { endings, zombies: children.filter(({ pid }) => fs.existsSync(`/proc/${pid}`)).length };
}

async function main() {
  console.log(await round());
  const before = fs.readdirSync('/proc/self/fd').length;
  for (let count = 0; count < 10; count++) await round();
  console.log('leaked', fs.readdirSync('/proc/self/fd').length - before);
}
main();
