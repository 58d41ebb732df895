require('./fixtures/tap.cjs')(({ test }) => {
  for (const name of ['from the options', '', 5, ['a'], Symbol('odd')]) {
    test('from the argument', { name }, function fromTheFunction() {});
    test({ name }, () => {});
  }
  test(Object.defineProperty(() => {}, 'name', { value: 7 }));
});
