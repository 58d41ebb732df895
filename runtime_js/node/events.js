// node:events
'use strict';

const { callable, initialize } = require('../internal/callable.js');

class EventEmitter {
  /** @param {...any} args */
  constructor(...args) {
    this[initialize](...args);
  }

  /** @param {...any} _args */
  [initialize](..._args) {
    /** @type {any} */
    this._events = Object.create(null);
  }

  /** @param {string} name @param {Function} listener */
  on(name, listener) {
    this._events[name] = [...(this._events[name] ?? []), listener];
    return this;
  }

  /** @param {string} name @param {...any} args */
  emit(name, ...args) {
    for (const listener of this._events[name] ?? []) listener.apply(this, args);
    return name in this._events;
  }
}

module.exports = callable(EventEmitter);
