// How a program is found, and what it inherits.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');

const folder = fs.mkdtempSync(`${os.tmpdir()}/spawn-`);
fs.writeFileSync(`${folder}/plain`, 'echo "no shebang: $1"', { mode: 0o755 });
fs.writeFileSync(`${folder}/forbidden`, '', { mode: 0o644 });
const env = { PATH: `/missing:${folder}` };

function show(file, args, options) {
  const { error, status, signal, output } = spawnSync(file, args, { encoding: 'utf8', ...options });
  console.log(error?.code, status, signal, output);
}

show('plain', ['one'], { env });
show('./plain', ['two'], { cwd: folder });
show('forbidden', [], { env });
show('absent', [], { env });
show('sh', [], { cwd: `${folder}/absent` });
// Signals 1 to 31 are reset. The C library's own are inherited from whatever runs this test.
const masks = spawnSync('grep', ['^Sig[BI]', '/proc/self/status'], { encoding: 'utf8' }).stdout;
console.log(masks.match(/\w{16}/g).map((mask) => BigInt(`0x${mask}`) & 0x7fffffffn));
show('sh', ['-c', 'cat; echo extra >&3; exit 3'], { input: 'fed', stdio: ['pipe', 'pipe', 'ignore', 'pipe'] });
show('sleep', ['60'], { timeout: 10, killSignal: 'SIGKILL' });
show('sh', ['-c', 'echo swapped >&2'], { stdio: ['ignore', 2, 1] });
console.log(spawnSync('cat', { input: Buffer.alloc(3e6), maxBuffer: 4e6 }).stdout.length);
console.log(spawnSync('yes', { maxBuffer: 10 }).error.code);
fs.rmSync(folder, { recursive: true });
