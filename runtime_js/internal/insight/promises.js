// Microtasks, through V8's promise hooks. V8 does not show its queue, so when each job joined it
// is worked out afterwards: a reaction joins when its promise has settled or when `then` is
// called, whichever is later, and a thenable job when the promise is resolved with the thenable.
'use strict';

const { binding } = require('../../bootstrap/builtins.js');
const { addPromiseHooks } = require('../promise_hooks.js');
const { begin, end, lookAround, moment, newTask, recorder, tell } = require('./recorder.js');
const { fullPlace, wordAt } = require('./stacks.js');

/** @import { Moment, Task } from './recorder.js' */
/** @import { Stack } from './stacks.js' */

const native = binding('insight');

/**
 * @typedef {object} PromiseState
 * @property {Moment} [resolved] The last call of its resolve or reject function.
 * @property {Task} [adoption] The job that runs if that call passed a thenable.
 * @property {Task} [reaction] The job that will resolve it, if `then` or `await` made it.
 * @property {PromiseState} [parent] What that job waits for.
 * @property {string} [awaitSite]
 */

/** @type {WeakMap<Promise<unknown>, PromiseState>} */
const states = new WeakMap();

/** The methods that call `then` for the program. At any other word, it is an `await`. */
const METHODS = /^(then|catch|finally|all|allSettled|any|race|fromAsync)$/;

/** @param {Promise<unknown>} promise */
function stateOf(promise) {
  let state = states.get(promise);
  if (state === undefined) {
    state = {};
    states.set(promise, state);
  }
  return state;
}

/** @param {Stack} stack Whether the program itself is running, and not the runtime on its behalf. */
function isDirect(stack) {
  return stack.called === undefined && stack.frames.length > 0;
}

/**
 * @param {Promise<unknown>} promise
 * @param {Promise<unknown> | undefined} parent
 */
function init(promise, parent) {
  const stack = lookAround();
  if (parent === undefined) return;
  const state = stateOf(promise);
  const task = newTask('microtask', stack, {});
  if (isDirect(stack)) {
    const word = wordAt(stack.frames[0]);
    Object.assign(task, { api: METHODS.test(word) ? word : 'await', isOwn: true });
  } else if (stack.inDrain && recorder.running?.task.api === 'adopt') {
    Object.assign(task, { api: 'follow', isOwn: recorder.running.task.isOwn });
  }
  state.reaction = task;
  state.parent = stateOf(parent);
  if (task.api === 'await' && isDirect(stack)) noteAwait(state, stack);
  else if (task.isOwn || recorder.showsInternals) tell('schedule', task);
}

/**
 * For an `await` of a plain value, V8 first makes a promise of the value, which looks the same
 * here and is resolved at once. The reaction that follows takes over its count and its task.
 * @param {PromiseState} state
 * @param {Stack} stack
 */
function noteAwait(state, stack) {
  const { parent } = state;
  if (parent?.reaction?.stack === stack && parent.resolved !== undefined) {
    Object.assign(state, { reaction: parent.reaction, awaitSite: parent.awaitSite });
    parent.reaction = parent.parent = parent.awaitSite = undefined;
    return;
  }
  state.awaitSite = `${stack.frames[0].name || 'an async function'} at ${fullPlace(stack.frames[0])}`;
  native.countAwait(state.awaitSite, 1);
  tell('schedule', /** @type {Task} */ (state.reaction));
}

/** @param {Promise<unknown>} promise */
function settled(promise) {
  const stack = lookAround();
  const state = stateOf(promise);
  const isOwn = isDirect(stack) || (stack.inDrain && recorder.running?.task.isOwn === true);
  state.adoption = newTask('microtask', stack, { api: 'adopt', isOwn });
  state.resolved = state.adoption.queued;
}

/** @param {Promise<unknown>} promise */
function before(promise) {
  const state = stateOf(promise);
  const { reaction, parent, resolved } = state;
  if (reaction !== undefined && resolved === undefined) {
    if (parent?.resolved !== undefined && parent.resolved.order > reaction.queued.order)
      reaction.queued = parent.resolved;
    begin(reaction);
  } else {
    begin(state.adoption ?? newTask('microtask', lookAround(), { queued: moment() }));
  }
  if (state.awaitSite !== undefined) native.countAwait(state.awaitSite, -1);
  state.reaction = state.parent = state.awaitSite = undefined;
}

function watchPromises() {
  addPromiseHooks({ init, settled, before, after: end });
}

module.exports = { watchPromises };
