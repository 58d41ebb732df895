const { spawnSync } = require('node:child_process');
const { register } = require('node:module');

process.noDeprecation = true;
const inline = (source) => `data:text/javascript,${encodeURIComponent(source)}`;

register(
  inline(`
    import { isMainThread } from 'node:worker_threads';
    let greeting;
    export async function initialize(data) { greeting = data.greeting; }
    export async function resolve(specifier, context, next) {
      await new Promise((resolve) => setTimeout(resolve));
      if (specifier === 'throws') throw Object.assign(new RangeError('refused'), { code: 'MINE' });
      if (specifier === 'unfinished') return { url: 'virtual:a' };
      return specifier.startsWith('virtual:') ? { url: specifier, shortCircuit: true } : next(specifier);
    }
    export async function load(url, context, next) {
      if (!url.startsWith('virtual:')) return next(url);
      const source = 'import { sep } from "node:path"; export default [sep, ' + isMainThread + ', "' + greeting + '"]';
      return { format: 'module', source, shortCircuit: true };
    }`),
  { data: { greeting: 'hello' } },
);
register(
  inline(`
    export async function load(url, context, next) {
      const loaded = await next(url, context);
      return loaded.source ? { ...loaded, source: loaded.source.toString().replace('hello', 'HELLO') } : loaded;
    }`),
);

async function main() {
  for (const specifier of ['virtual:a', inline('export default "hello"'), 'throws', 'unfinished', '/no/such/file.js']) {
    console.log(
      await import(specifier).then(
        (module) => module.default,
        (error) => [error.name, error.code],
      ),
    );
  }
  for (const body of ['process.exit(7)', 'return new Promise(() => {})']) {
    const hooks = inline(`export function resolve() { ${body} }`);
    const setup = inline(`import { register } from 'node:module'; register(${JSON.stringify(hooks)})`);
    console.log(spawnSync(process.execPath, ['--import', setup, '--input-type=module', '-e', 'import "a"']).status);
  }
}
main();
