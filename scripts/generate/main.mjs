// Runs seeded random programs on Node and on tinynode, and shrinks those whose order differs.
//   node main.mjs TINYNODE [--count=300] [--seed=1] [--flags='FLAGS FOR TINYNODE'] [--shrink=3]

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { diff, parseArgs } from 'node:util';
import { mapOnCores, run, showProgress } from '../lib/processes.mjs';
import { generate, print } from './program.mjs';
import { shrink } from './shrink.mjs';

/** @import { Program } from './program.mjs' */

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '300' },
    seed: { type: 'string', default: '1' },
    flags: { type: 'string', default: '' },
    shrink: { type: 'string', default: '3' },
  },
});
const [count, firstSeed, mostToShrink] = [options.count, options.seed, options.shrink].map(Number);
if (positionals.length !== 1 || !(count > 0) || ![count, firstSeed, mostToShrink].every(Number.isInteger)) {
  console.error('usage: main.mjs TINYNODE [--count=N] [--seed=N] [--flags=FLAGS] [--shrink=N]');
  process.exit(2);
}

// A garbage collection task would drain the ticks that a throw left over, at a moment of its own.
const NODE = [process.execPath, '--no-minor-gc-task'];
const TINYNODE = [path.resolve(positionals[0]), ...options.flags.split(' ').filter(Boolean)];

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tinynode-programs-'));
fs.copyFileSync(path.join(import.meta.dirname, 'kit.cjs'), path.join(folder, 'kit.cjs'));

/** @type {(program: Program, name: string) => Promise<{ file: string, same: boolean, outputs: string[] }>} */
async function compare(program, name) {
  const file = path.join(folder, `${name}.${program.isModule ? 'mjs' : 'cjs'}`);
  fs.writeFileSync(file, print(program));
  const outputs = [];
  for (const runtime of [NODE, TINYNODE]) {
    const { stdout, status } = await run([...runtime, file], { seconds: 60 });
    outputs.push(`${stdout}exit: ${status}`);
  }
  return { file, same: outputs[0] === outputs[1] && !outputs[0].endsWith('timed out'), outputs };
}

/** @type {(seed: number, firstResult: Awaited<ReturnType<typeof compare>>) => Promise<void>} */
async function report(seed, firstResult) {
  let smallest = firstResult;
  let attempts = 0;
  await shrink(generate(seed), async (candidate) => {
    showProgress(`shrinking seed ${seed}, attempt ${++attempts}`);
    const result = await compare(candidate, `seed-${seed}-attempt-${attempts}`);
    if (result.same) fs.rmSync(result.file);
    else smallest = result;
    return !result.same;
  });
  showProgress('');
  console.log(`\nSeed ${seed}, shrunk to ${smallest.file}:\n\n${fs.readFileSync(smallest.file, 'utf8')}`);
  const [expected, actual] = smallest.outputs.map((output) => output.split('\n'));
  const marks = { 1: '    Node only', 0: '', '-1': 'tinynode only' };
  for (const [side, line] of diff(expected, actual)) console.log(`${marks[side].padEnd(13)} | ${line}`);
}

const seeds = Array.from({ length: count }, (_, index) => firstSeed + index);
const results = await mapOnCores(seeds, async (seed) => {
  const result = await compare(generate(seed), `seed-${seed}`);
  if (result.same) fs.rmSync(result.file);
  return { seed, ...result };
});
const failures = results.filter((result) => !result.same);
for (const failure of failures.slice(0, mostToShrink)) await report(failure.seed, failure);

console.log(`${count - failures.length} of ${count} programs gave Node's order`);
if (failures.length === 0) {
  fs.rmSync(folder, { recursive: true });
} else {
  console.log(
    `These seeds did not, and their programs are in ${folder}: ${failures.map(({ seed }) => seed).join(' ')}`,
  );
  process.exitCode = 1;
}
