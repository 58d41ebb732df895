import { compose, Duplex, duplexPair, Readable } from 'node:stream';
import { json, text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';

let running = 0;
let most = 0;
async function square(value) {
  most = Math.max(most, ++running);
  await setImmediate();
  running--;
  return value * value;
}
const numbers = () => Readable.from([1, 2, 3, 4, 5, 6]);
console.log(await numbers().map(square, { concurrency: 3 }).drop(1).take(4).toArray(), most);
console.log(
  await numbers()
    .flatMap((value) => [value, value])
    .reduce((sum, value) => sum + value),
);
console.log(await numbers().find((value) => value > 4), await numbers().every((value) => value < 6));

async function* quoted(chunks) {
  for await (const chunk of chunks) yield `<${chunk}>`;
}
console.log(await text(compose(quoted, quoted).end('x')), await text(Duplex.from(Promise.resolve('promised'))));

const [near, far] = duplexPair();
near.end('{"across":true}');
console.log(await json(far));
