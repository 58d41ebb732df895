const vm = require('node:vm');

function caught(action) {
  try {
    return action();
  } catch (error) {
    return error;
  }
}
const head = (action, lines) => caught(action).stack.split('\n').slice(0, lines);

console.log(head(() => new vm.Script('\n1 +* 2', { filename: 'bad.js', lineOffset: 10 }), 5));
console.log(head(() => vm.runInThisContext('  throw new Error("x")', 'throws.js'), 6));
console.log(
  head(
    () => vm.runInThisContext('throw new Error("x")', { filename: 'a.js', columnOffset: 4, displayErrors: false }),
    2,
  ),
);
console.log(caught(() => vm.runInNewContext('throw 5')));

const spin = (timeout) => vm.runInNewContext('for (;;);', {}, { timeout });
console.log(caught(() => spin(5)).message);
console.log(caught(() => vm.runInNewContext('spin(1e6)', { spin }, { timeout: 5 })).message);
console.log(vm.runInNewContext('try { spin(5) } catch (error) { error.code }', { spin }, { timeout: 1e6 }));
console.log(
  caught(() =>
    vm.runInNewContext('process.kill(process.pid, "SIGINT"); for (;;);', { process }, { breakOnSigint: true }),
  ).code,
);

const cachedData = new vm.Script('6 * 7').createCachedData();
for (const code of ['6 * 7', '60 * 70']) {
  const script = new vm.Script(code, { cachedData, filename: 'cached.js' });
  console.log(script.cachedDataRejected, script.runInThisContext());
}
console.log(new vm.Script('//# sourceMappingURL=a.map').sourceMapURL);

const add = vm.compileFunction('return a + b + c', ['a'], {
  parsingContext: vm.createContext({ b: 2 }),
  contextExtensions: [{ c: 3 }],
});
console.log(add(1), String(add), caught(() => vm.compileFunction('}); (function () {')).name);

process.removeAllListeners('warning');
(async () => {
  for (const importModuleDynamically of [undefined, () => {}, vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER]) {
    console.log(
      await vm.runInThisContext('import("node:path")', { importModuleDynamically }).then(
        ({ sep }) => sep,
        ({ code }) => code,
      ),
    );
  }
})();
