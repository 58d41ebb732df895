const vm = require('node:vm');

function show(code, context) {
  try {
    console.log(code, '->', vm.runInContext(code, context));
  } catch (error) {
    console.log(code, 'throws', error.name, error instanceof Error);
  }
}

const sandbox = Object.create(
  { inherited: 1 },
  { fixed: { value: 1 }, loud: { get: () => 'got', set: (value) => console.log('set', value) } },
);
Object.assign(sandbox, { given: 1, self: sandbox, 0: 'zero' });
vm.createContext(sandbox);
for (const code of [
  'var declared = 1; assigned = 2; let hidden = 3; function named() {}',
  '[given, inherited, this[0], self === this, hidden, typeof process]',
  '"use strict"; undeclared = 1',
  '"use strict"; var strictVar = 1; function strictFunction() {}',
  '"use strict"; this.member = 1; given = 2',
  '"use strict"; fixed = 2',
  'loud = 5; loud',
  'Object.defineProperty(this, "defined", { value: 1, enumerable: true }); Object.getOwnPropertyDescriptor(this, "defined")',
  'Object.defineProperty(this, "given", { enumerable: false }); given',
  'Object.defineProperty(this, "fixed", { value: 2 }); fixed',
  '[delete assigned, delete declared, delete fixed, "assigned" in this, "inherited" in this]',
  'this[Symbol.for("s")] = 1; this[1] = 1; Object.keys(this).sort()',
])
  show(code, sandbox);
console.log(Reflect.ownKeys(sandbox));

vm.runInContext(
  'var make = () => { "use strict"; globalThis.warm = 1; }; for (let i = 0; i < 1e3; i++) { delete this.warm; make(); } cold = 1',
  sandbox,
);
delete sandbox.cold;
show('[Object.getOwnPropertyDescriptor(this, "warm").value, typeof cold]', sandbox);
for (let again = 0; again < 2; again++) show('"use strict"; undeclared = () => {}', sandbox);
console.log(sandbox.warm, 'undeclared' in sandbox);
console.log(vm.runInNewContext('var x = {}; for (const key of ["a", "b"]) this[key] = key; a + b'));

const proxied = vm.createContext(new Proxy({}, { get: (target, key) => (key === 'magic' ? 42 : target[key]) }));
for (const code of ['magic', 'typeof Object', 'var a = 1; b = 2; [a, b]', '"use strict"; a = 3', '"a" in this'])
  show(code, proxied);

const plain = vm.createContext(vm.constants.DONT_CONTEXTIFY);
console.log(vm.runInContext('globalThis', plain) === plain, vm.isContext(plain), vm.isContext({}));
const locked = vm.createContext({}, { codeGeneration: { strings: false, wasm: false } });
show('eval("1")', locked);
show('new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]))', locked);

for (const microtaskMode of [undefined, 'afterEvaluate']) {
  const state = { ran: false };
  vm.runInNewContext('Promise.resolve().then(() => { ran = true; })', state, { microtaskMode });
  console.log(microtaskMode, state.ran);
}
