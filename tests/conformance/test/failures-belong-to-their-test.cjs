require('./fixtures/tap.cjs')(({ describe, it, test }) => {
  test('thrown from a timer', (_t, _done) => {
    setImmediate(() => {
      throw new Error('stray');
    });
  });
  test('rejected', (_t, _done) => void Promise.reject(new Error('nobody listens')));
  test('callback error', (_t, done) => done(new Error('given')));
  test('callback and promise', async (_t, _done) => {});
  test('too slow', { timeout: 1 }, (t) => {
    const timer = setInterval(() => {}, 1000);
    t.signal.onabort = () => clearInterval(timer);
    return new Promise(() => {});
  });
  test('short of its plan', { plan: 2 }, (t) => t.assert.ok(true));
  test('waits for its plan', (t) => {
    t.plan(1, { wait: true });
    setImmediate(() => t.assert.ok(true));
  });
  test('waits for subtests that it does not await', (t) => {
    t.test('slow', () => new Promise(setImmediate));
    t.test('failing', () => Promise.reject(new Error('inside')));
  });
  describe('concurrent', { concurrency: true }, () => {
    const gate = Promise.withResolvers();
    it('ends last', () => gate.promise);
    it('ends first', () => gate.resolve());
  });
});
