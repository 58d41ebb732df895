// A million timers set and cleared in several orders: none fires, cost stays near linear, the loop exits.
const N = 250000;
let stray = 0;
const never = () => stray++;
const make = (delay) => Array.from({ length: N }, (_, i) => setTimeout(never, delay(i)));

make(() => 1).forEach((t) => clearTimeout(t));
make(() => 60000)
  .reverse()
  .forEach((t) => clearTimeout(t));
const spread = make((i) => 1 + ((i * 7919) % 50000));
for (let i = 0; i < N; i++) clearTimeout(spread[(i * 104729) % N]);
for (let i = 0; i < N; i++) clearInterval(setInterval(never, 2 ** 31 - 1));
for (const junk of [undefined, null, -1, NaN, 2 ** 53, 'x', {}, spread[0]]) clearTimeout(junk);

// Each survivor cancels its neighbour, which is due in the same pass.
let fired = 0,
  ordered = true;
const pairs = Array.from({ length: 100000 }, (_, i) =>
  setTimeout(() => {
    ordered &&= i === fired++ * 2;
    clearTimeout(pairs[i + 1]);
  }, 5),
);
process.on('exit', () => console.log(`stray ${stray}, fired ${fired}, in order ${ordered}`));
