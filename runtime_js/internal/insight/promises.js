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
 * @property {Moment} [resolved] When it was fulfilled or rejected.
 * @property {Task} [adoption] The job that runs if it is resolved with a thenable.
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
  const state = stateOf(promise);
  if (parent === undefined) {
    state.adoption = newTask('microtask', stack, { api: 'adopt', isOwn: isDirect(stack) });
    return;
  }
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
  lookAround();
  stateOf(promise).resolved = moment();
}

/** @type {Moment | undefined} When the microtask that ran last had joined the queue. */
let lastQueued;

/** @param {Promise<unknown>} promise */
function before(promise) {
  const state = stateOf(promise);
  const task = state.reaction ?? state.adoption ?? newTask('microtask', lookAround(), { api: 'adopt' });
  // V8 does not say when a promise is resolved with a thenable. The queue is first in, first out,
  // so it was no earlier than this.
  const earliest = state.reaction === undefined ? lastQueued : state.parent?.resolved;
  if (earliest !== undefined && earliest.order > task.queued.order) task.queued = earliest;
  lastQueued = task.queued;
  begin(task);
  if (state.awaitSite !== undefined) native.countAwait(state.awaitSite, -1);
  state.reaction = state.parent = state.awaitSite = undefined;
}

/** @param {Promise<unknown>} promise */
function after(promise) {
  const state = stateOf(promise);
  const task = recorder.running?.task;
  // A reaction that leaves its promise unsettled has returned a thenable.
  if (state.resolved === undefined && task !== undefined) {
    state.adoption = { ...task, id: ++recorder.lastTask, api: 'adopt', definition: undefined, queued: moment() };
  }
  end();
}

function watchPromises() {
  addPromiseHooks({ init, settled, before, after });
}

module.exports = { watchPromises };
