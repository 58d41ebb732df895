require('./fixtures/tap.cjs')(({ test }) => {
  for (const reason of ['because', '', 5, { a: 1 }, Symbol('odd')]) {
    test('skipped', (t) => t.skip(reason));
    test('to do', (t) => t.todo(reason));
  }
  test('skipped by an option', { skip: Symbol('odd') });
  test('to do by an option', { todo: { a: 1 } });
});
