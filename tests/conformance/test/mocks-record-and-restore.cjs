const { mock } = require('node:test');

const double = mock.fn(
  (n) => n * 2,
  (n) => -n,
  { times: 2 },
);
double.mock.mockImplementationOnce(() => 'once', 1);
console.log(
  [1, 2, 3].map((n) => double(n)),
  double.mock.calls.map((call) => call.arguments),
);

const shop = {
  price: 5,
  total(n) {
    return this.price * n;
  },
  get open() {
    return true;
  },
};
mock.method(shop, 'total');
mock.getter(shop, 'open', () => false);
const price = mock.property(shop, 'price', 7);
console.log(shop.total(2), shop.open, shop.total.mock.calls[0].result, price.mock.accessCount());
mock.reset();
console.log(shop.total(2), shop.open, shop.total.mock);

mock.timers.enable({ now: 1000 });
const fired = [];
const interval = setInterval(() => fired.push('interval'), 40);
setTimeout(() => fired.push('timeout'), 50);
setImmediate(() => fired.push('immediate'));
mock.timers.tick(100);
clearInterval(interval);
require('node:timers/promises').setTimeout(900, 'slept').then(console.log);
mock.timers.runAll();
console.log(fired, Date.now(), new Date().toISOString());
mock.timers.reset();
console.log(Date.now() > 1e12);
