// Finds the runtimes to compare: the ones from `make peers` first, then any on PATH.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** @typedef {{ name: string, command: string[], version: string }} Runtime */

const peers = path.join(process.env.XDG_CACHE_HOME || `${os.homedir()}/.cache`, 'tinynode/peers/node_modules');

// Keeps Bun and Deno off the network.
Object.assign(process.env, { DO_NOT_TRACK: '1', DENO_NO_UPDATE_CHECK: '1' });
// Node would read those certificates at every start.
delete process.env.NODE_EXTRA_CA_CERTS;

/** @type {(name: string, candidates: string[], args?: string[]) => Runtime[]} */
function find(name, candidates, args = []) {
  for (const program of candidates) {
    const { status, stdout } = spawnSync(program, ['--version'], { encoding: 'utf8' });
    if (status === 0) return [{ name, command: [program, ...args], version: stdout.match(/\d+\.\S+/)[0] }];
  }
  return [];
}

/** @param {string} tinynode */
export function findRuntimes(tinynode) {
  const [node] = find('node', [process.execPath]);
  // A Node in a shared library, such as conda-forge's, starts more slowly than the official one.
  node.version += process.config.variables.node_shared ? ' (dynamically linked)' : ' (statically linked)';
  // `tinynode --version` gives the version of Node that it follows.
  const [, version] = fs.readFileSync(`${import.meta.dirname}/../../Cargo.toml`, 'utf8').match(/^version = "(.*)"/m);
  return [
    ...find('tinynode', [path.resolve(tinynode)]).map((runtime) => ({ ...runtime, version })),
    node,
    ...find('deno', [`${peers}/@deno/linux-x64-glibc/deno`, 'deno'], ['run', '-A', '--quiet']),
    ...find('bun', [`${peers}/@oven/bun-linux-x64/bin/bun`, 'bun'], ['--no-install']),
  ];
}
