// Whatever a worker throws becomes an `error` event, with its class and properties, before `exit`.
const { Worker } = require('node:worker_threads');

async function main() {
  for (const source of [
    'throw Object.assign(new RangeError("bad", { cause: 1 }), { code: "E_OWN" })',
    'Promise.reject(new TypeError("later"))',
    'throw { plain: true }',
    'process.chdir("/")',
    '(function recurse() { recurse(); })()',
  ]) {
    const worker = new Worker(source, { eval: true });
    worker.on('error', (error) => console.log(error.constructor.name, error.message, error.code, error.cause));
    console.log('exit', await new Promise((resolve) => worker.on('exit', resolve)));
  }
}
main();
