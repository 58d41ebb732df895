// A seeded source of choices (xorshift32).
'use strict';

/** @param {number} seed */
exports.randomFrom = (seed) => {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  /** @param {number} limit */
  const below = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  };
  /** @type {<T>(items: T[]) => T} */
  const pick = (items) => items[below(items.length)];
  return { below, pick };
};
