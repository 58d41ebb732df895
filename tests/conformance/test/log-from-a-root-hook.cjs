require('./fixtures/tap.cjs')(({ before, test }) => {
  before((t) => t.log('setting up'));
  test('runs', () => {});
});
