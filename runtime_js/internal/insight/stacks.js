// Where in the program something happened.
'use strict';

const { binding } = require('../../bootstrap/builtins.js');
const { process } = require('../../bootstrap/process.js');

const native = binding('insight');

/** @typedef {{ name: string, file: string, line: number, column: number }} Place */

/**
 * @typedef {object} Stack
 * @property {number} id
 * @property {Place[]} frames The program's own, innermost first.
 * @property {Place | undefined} site The innermost frame, or the innermost outside any package.
 * @property {string | undefined} called The function of the runtime that the program is inside.
 * @property {boolean} inDrain V8 is running a microtask of its own.
 */

/** @type {Stack[]} */
const stacks = [];
/** @type {Map<string, string[]>} */
const sourceLines = new Map();
/** @type {Map<string, string>} The name that V8 has for each file. */
const scriptNames = new Map();
/** @type {WeakMap<Function, Place>} */
const definitions = new WeakMap();
const startFolder = `${process.cwd()}/`;

/** @param {NativePlace} place */
function toPlace(place) {
  const script = place[1];
  const file = script.startsWith('file://') ? require('../file_url.js').fileURLToPath(script) : script;
  scriptNames.set(file, script);
  return { name: place[0], file, line: place[2], column: place[3] };
}

function captureStack() {
  const id = native.captureStack();
  if (stacks[id] === undefined) {
    const [places, called, inDrain] = native.describeStack(id);
    const frames = places.map(toPlace);
    const site = frames.find(({ file }) => !file.includes('/node_modules/')) ?? frames[0];
    stacks[id] = { id, frames, site, called, inDrain };
  }
  return stacks[id];
}

/** @param {Function} callback */
function definitionOf(callback) {
  let place = definitions.get(callback);
  if (place === undefined) {
    place = toPlace(native.locate(callback));
    definitions.set(callback, place);
  }
  return place;
}

/** @param {string} file Known only once a stack has named it. */
function sourceOf(file) {
  return native.source(scriptNames.get(file) ?? file);
}

/** @param {Place} place The identifier that begins there. */
function wordAt({ file, line, column }) {
  if (!sourceLines.has(file)) sourceLines.set(file, sourceOf(file)?.split(/\r\n|[\n\r\u2028\u2029]/) ?? []);
  return /^\w*/.exec(sourceLines.get(file)?.[line - 1]?.slice(column - 1, column + 15) ?? '')?.[0] ?? '';
}

/** @param {Place} place As `app.js:4`, for people. */
function shortPlace({ file, line }) {
  return `${file.startsWith(startFolder) ? file.slice(startFolder.length) : file}:${line}`;
}

/** @param {Place} place As `/home/me/app.js:4:12`, for tools. */
function fullPlace({ file, line, column }) {
  return `${file}:${line}:${column}`;
}

module.exports = { captureStack, definitionOf, fullPlace, shortPlace, sourceOf, wordAt };
