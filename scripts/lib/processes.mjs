// Running programs to their end, several at a time, with progress on a terminal.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { text } from 'node:stream/consumers';

/** @type {Set<number>} The process groups that are running. Ctrl-C does not reach them by itself. */
const groups = new Set();
process.on('exit', () => groups.forEach(killGroup));
process.on('SIGINT', () => process.exit(130));
process.on('SIGTERM', () => process.exit(143));

/** @param {number} id */
function killGroup(id) {
  if (!groups.delete(id)) return;
  try {
    process.kill(-id, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

/**
 * Starts a program in a process group of its own, so that nothing it spawns outlives it.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnOptions & { seconds: number }} options
 */
export function start([program, ...args], { seconds, ...options }) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options, detached: true });
  const stop = () => killGroup(child.pid);
  if (child.pid) groups.add(child.pid);
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, seconds * 1000);
  /** @type {Promise<number | string>} An exit code, a signal's name, or `timed out`. */
  const status = once(child, 'exit')
    .then(([code, signal]) => (timedOut ? 'timed out' : (code ?? signal)))
    .finally(() => {
      clearTimeout(timer);
      stop();
    });
  return { child, status, stop };
}

/** @param {Parameters<typeof start>} what */
export async function run(...what) {
  const started = start(...what);
  const [stdout, stderr, status] = await Promise.all([
    text(started.child.stdout),
    text(started.child.stderr),
    started.status,
  ]);
  return { stdout, stderr, status };
}

/**
 * Like `map`, with one call in flight per core.
 * @template T, R
 * @param {T[]} items
 * @param {(item: T, index: number) => Promise<R>} work
 */
export async function mapOnCores(items, work) {
  /** @type {R[]} */
  const results = [];
  const queue = items.entries();
  let done = 0;
  const worker = async () => {
    for (const [index, item] of queue) {
      results[index] = await work(item, index);
      showProgress(`${++done} of ${items.length}`);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  showProgress('');
  return results;
}

/** @param {string} line The next line printed overwrites it. */
export function showProgress(line) {
  if (process.stderr.isTTY) process.stderr.write(`\x1b[K${line}\r`);
}
