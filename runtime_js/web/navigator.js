// The `navigator` global.
'use strict';

const { binding } = require('../bootstrap/builtins.js');
const { process } = require('../bootstrap/process.js');
const { illegalConstructor } = require('../internal/errors.js');

const kCreate = Symbol('create');

class Navigator {
  /** @type {readonly string[] | undefined} */
  #languages;

  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== kCreate) throw illegalConstructor();
  }

  get hardwareConcurrency() {
    return binding('os').parallelism();
  }

  get language() {
    return new Intl.Collator().resolvedOptions().locale;
  }

  get languages() {
    this.#languages ??= Object.freeze([this.language]);
    return this.#languages;
  }

  get userAgent() {
    return `Node.js/${Number.parseInt(process.version.slice(1), 10)}`;
  }

  get platform() {
    return `Linux ${process.arch === 'x64' ? 'x86_64' : process.arch}`;
  }
}

for (const name of ['hardwareConcurrency', 'language', 'languages', 'userAgent', 'platform']) {
  Object.defineProperty(Navigator.prototype, name, { enumerable: true });
}

exports.Navigator = Navigator;
exports.navigator = new Navigator(kCreate);
