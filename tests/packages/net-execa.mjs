// Orchestrates child processes with execa: input, pipes, files, line streaming, IPC, failures, signals and timeouts.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa, execaNode, execaSync } from 'execa';

const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'execa-')));
const scripts = {
  'args.cjs':
    'console.log(JSON.stringify([process.argv.slice(2), process.env.GREETING, process.cwd() === __dirname]));',
  'upper.cjs': 'process.stdin.setEncoding("utf8").on("data", (text) => process.stdout.write(text.toUpperCase()));',
  'count.cjs': 'for (let i = 1; i <= Number(process.argv[2]); i++) console.log("línea " + i);',
  'fail.cjs': 'console.log("partial"); console.error("disk full"); process.exit(7);',
  'ipc.cjs':
    'process.once("message", (m) => process.send({ sum: m.values.reduce((a, b) => a + b), seen: m.seen }, () => process.disconnect()));',
  'daemon.cjs':
    'const t = setTimeout(() => {}, 60000); process.on("SIGTERM", () => { console.log("draining"); clearTimeout(t); }); console.log("ready");',
  'idle.cjs': 'setTimeout(() => {}, 60000);',
};
for (const [name, source] of Object.entries(scripts)) fs.writeFileSync(path.join(cwd, name), source);
const run = execa({ cwd, reject: false });
const node = process.execPath;

console.log((await run(node, ['args.cjs', 'a b', '"é"', ''], { env: { GREETING: 'hi' } })).stdout);
console.log(execaSync(node, ['upper.cjs'], { cwd, input: 'straße' }).stdout);
const piped = await run(node, ['count.cjs', '10000']).pipe(node, ['upper.cjs'], { cwd, lines: true });
console.log('piped', piped.stdout.length, piped.stdout.at(-1));
for await (const line of run(node, ['count.cjs', '2'], { stdout: ['pipe', { file: path.join(cwd, 'log.txt') }] }))
  console.log('line:', line);
console.log('logged', [fs.readFileSync(path.join(cwd, 'log.txt'), 'utf8')]);

const failed = await run(node, ['fail.cjs']);
console.log({ failed: failed.failed, exitCode: failed.exitCode, stdout: failed.stdout, stderr: failed.stderr });
const absent = await run(path.join(cwd, 'not-a-program'));
console.log('absent', absent.code, absent.exitCode);

const child = execaNode('ipc.cjs', { cwd });
const reply = child.getOneMessage();
await child.sendMessage({ values: [1n, 2n, 3n], seen: new Map([['at', new Date(0)]]) });
console.log('ipc', await reply, (await child).exitCode);

const daemon = run(node, ['daemon.cjs']);
daemon.stdout.once('data', () => daemon.kill());
const stopped = await daemon;
console.log('graceful', stopped.exitCode, [stopped.stdout]);
const slow = await run(node, ['idle.cjs'], { timeout: 100 });
console.log('timeout', slow.timedOut, slow.signal, slow.signalDescription, slow.exitCode);
fs.rmSync(cwd, { recursive: true });
