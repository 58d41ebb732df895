// Makes a program smaller for as long as it keeps failing.

/** @import { Program, Statement } from './program.mjs' */

/**
 * @param {Program} program
 * @param {(candidate: Program) => Promise<boolean>} stillFails
 */
export async function shrink(program, stillFails) {
  let smallest = program;
  for (let shrunk = true; shrunk; ) {
    shrunk = false;
    // After a success the same position holds the next thing to try, so a pass does not start over.
    for (let position = 0, candidates = smallerPrograms(smallest); position < candidates.length; ) {
      if (await stillFails(candidates[position])) {
        smallest = candidates[position];
        candidates = smallerPrograms(smallest);
        shrunk = true;
      } else {
        position++;
      }
    }
  }
  return smallest;
}

/**
 * Every program that is one step smaller, with the largest steps first.
 * @param {Program} program
 * @returns {Program[]}
 */
function smallerPrograms(program) {
  const { main, scenes, listeners } = program;
  const changes = [
    ...withoutOne(scenes).map((fewer) => ({ scenes: fewer })),
    ...smallerBlocks(main).map((smaller) => ({ main: smaller })),
    ...withOneSmallerBody(scenes).map((smaller) => ({ scenes: smaller })),
    ...withoutOne(listeners).map((fewer) => ({ listeners: fewer })),
    ...(program.isModule ? [{ isModule: false }] : []),
  ];
  return changes.map((change) => ({ ...program, ...change }));
}

/** @type {(block: Statement[]) => Statement[][]} */
function smallerBlocks(block) {
  const unwrapped = block.flatMap(({ body }, index) => (body.length > 0 ? [block.toSpliced(index, 1, ...body)] : []));
  return [...(block.length > 1 ? [[]] : []), ...withoutOne(block), ...unwrapped, ...withOneSmallerBody(block)];
}

/** @type {<T>(list: T[]) => T[][]} */
const withoutOne = (list) => list.map((_, index) => list.toSpliced(index, 1));

/** @type {<T extends { body: Statement[] }>(list: T[]) => T[][]} */
const withOneSmallerBody = (list) =>
  list.flatMap((item, index) => smallerBlocks(item.body).map((body) => list.with(index, { ...item, body })));
