// Calls the built-in modules with hostile arguments, and reports each seed that crashes or hangs.
//   node main.mjs TINYNODE [--calls=100000] [--seed=1] [--only=MODULE]

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { run, showProgress, start } from '../lib/processes.mjs';

const NAMESPACES = ['unshare', '--map-root-user', '--net', '--mount', '--pid', '--fork', '--kill-child'];
const CALLS_PER_SEED = 5000;
/** The jail ends a busy hang sooner, by its use of the processor. */
const SECONDS_PER_SEED = 90;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    calls: { type: 'string', default: '100000' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string', default: '' },
  },
});
const folder = fs.mkdtempSync(`${os.tmpdir()}/tinynode-fuzz-`);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
fs.mkdirSync(`${folder}/root`);
const JAIL = [...NAMESPACES, `${import.meta.dirname}/jail`, path.resolve(positionals[0]), `${folder}/root`];

/** @param {string} line A line of stderr, which tells little if it is empty or a frame of a stack. */
const isTelling = (line) => !/^(#?$|\s+(at |\/|\d+:))/.test(line);

/** @param {number} seed */
async function runSeed(seed) {
  const [errors, journal] = ['errors', 'journal'].map((name) => fs.openSync(`${folder}/${name}`, 'w'));
  const script = [`${import.meta.dirname}/calls.cjs`, String(seed), String(CALLS_PER_SEED), options.only];
  const stdio = ['ignore', 'ignore', errors, journal];
  const status = await start([...JAIL, ...script], { seconds: SECONDS_PER_SEED, stdio }).status;
  for (const descriptor of [errors, journal]) fs.closeSync(descriptor);
  const [stderr, lines] = ['errors', 'journal'].map((name) =>
    fs.readFileSync(`${folder}/${name}`, 'utf8').trim().split('\n'),
  );
  return { status, stderr, lines };
}

const trial = await run([...JAIL, '--version'], { seconds: 60 }).catch((error) => ({ stderr: error.message }));
if (trial.status !== 0) {
  console.error(`error: the fuzzer runs only in namespaces of its own, which need unshare and ip: ${trial.stderr}`);
  process.exit(2);
}

const began = Date.now();
let [calls, seeds, failures] = [0, 0, 0];
for (; calls < Number(options.calls) && failures < 20; seeds++) {
  const seed = Number(options.seed) + seeds;
  const { status, stderr, lines } = await runSeed(seed);
  const made = lines.filter((line) => !line.startsWith('#')).length;
  calls += made;
  showProgress(`${calls} calls`);
  if (status === 0 && lines.at(-1) === '# done') {
    if (made === 0 && options.only) break;
    continue;
  }
  failures++;
  const ending = Object.keys(os.constants.signals).find((name) => os.constants.signals[name] === status - 128);
  console.log(`Seed ${seed} (${lines[0].slice(2)}) ended with ${ending ?? status} after ${made} calls. The last:`);
  for (const line of [...lines.slice(-2), ...stderr.filter(isTelling).slice(-8)])
    console.log(`  ${line.slice(0, 600)}`);
}
console.log(`${calls} calls, ${seeds} seeds, ${failures} failed, ${Math.round((Date.now() - began) / 1000)} s`);
process.exitCode = failures === 0 && calls > 0 ? 0 : 1;
