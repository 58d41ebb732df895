const vm = require('node:vm');

async function main() {
  const context = vm.createContext({ base: 40 });
  const two = new vm.SyntheticModule(
    ['two'],
    function () {
      this.setExport('two', 2);
    },
    { context },
  );
  const module = new vm.SourceTextModule(
    'import { two } from "two"; export const sum = base + two, meta = import.meta.name, again = (await import("x")).two;',
    {
      context,
      initializeImportMeta: (meta, { identifier }) => Object.assign(meta, { name: identifier }),
      importModuleDynamically: () => two,
    },
  );
  console.log(module.status, module.dependencySpecifiers, await module.evaluate().catch(({ code }) => code));
  await module.link(() => two);
  await module.evaluate();
  console.log(module.status, { ...module.namespace });

  const foreign = new vm.SourceTextModule('import "two"');
  console.log(await foreign.link(() => two).catch(({ code }) => code), foreign.status);
  for (const source of ['throw new RangeError()', 'for (;;);']) {
    const failing = new vm.SourceTextModule(source);
    failing.linkRequests([]);
    failing.instantiate();
    console.log(
      await failing.evaluate({ timeout: source.startsWith('for') ? 5 : 1e6 }).catch(({ code, name }) => code ?? name),
      failing.status,
    );
  }
}

if (vm.SourceTextModule) main();
else require('node:child_process').fork(__filename, { execArgv: ['--experimental-vm-modules', '--no-warnings'] });
