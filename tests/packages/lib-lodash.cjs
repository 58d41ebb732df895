// Builds a sales report with lodash: grouping, deep cloning, templates, per-method requires and debouncing.
const _ = require('lodash');
const fp = require('lodash/fp');
const cloneDeep = require('lodash/cloneDeep');

let seed = 7;
const next = (n) => (seed = (seed * 48271) % 2147483647) % n;
const orders = _.times(2000, (id) => ({
  id,
  region: ['north', 'south', 'east', 'west'][next(4)],
  customer: { name: `customer ${next(40)}` },
  cents: 100 + next(9900),
}));
const report = _(orders)
  .groupBy('region')
  .map((rows, region) => ({ region, orders: rows.length, cents: _.sumBy(rows, 'cents'), top: _.maxBy(rows, 'cents') }))
  .orderBy('cents', 'desc')
  .value();
console.log(report);
console.table(report, ['region', 'orders', 'cents']);
const line = _.template('<%- title %>: <% rows.forEach(r => { %>[<%= r.region %>]<% }) %>');
console.log(line({ title: 'Q1 <draft>', rows: report }));
console.log(fp.flow(fp.countBy('customer.name'), fp.toPairs, fp.sortBy([([, n]) => -n, 0]), fp.take(3))(orders));

const state = {
  when: new Date(0),
  tags: new Set(['a']),
  index: new Map([[1, { x: /a+/gi }]]),
  raw: Buffer.from('hé'),
  view: new Uint16Array([1, 2]),
};
state.self = state;
const copy = cloneDeep(state);
console.log(copy);
console.log(
  'equal',
  _.isEqual(state, copy),
  'buffer',
  _.isBuffer(copy.raw),
  'typed',
  _.isTypedArray(copy.view),
  'map',
  _.isMap(copy.index),
);

const save = _.debounce((text) => console.log('saved', text), 20);
['d', 'dr', 'draft'].forEach((text) => save(text));
const dropped = _.debounce(() => console.log('never printed'), 5);
dropped();
dropped.cancel();
console.log('typing done');
