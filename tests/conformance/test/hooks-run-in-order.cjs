require('./fixtures/tap.cjs')(({ after, afterEach, before, beforeEach, describe, it, test }) => {
  const say = (text) => (t) => console.error(text, t.name);
  before(say('root before'));
  after(say('root after'));
  beforeEach(say('root beforeEach'));
  describe('outer', () => {
    before(say('before'));
    after(say('after'));
    afterEach(say('outer afterEach'));
    describe('inner', () => {
      beforeEach(say('inner beforeEach'));
      afterEach(say('inner afterEach'));
      it('first', say('body'));
    });
    it.skip('skipped', say('never'));
  });
  test('parent', async (t) => {
    t.after(say('own after'));
    t.beforeEach(say('own beforeEach'));
    await t.test('child', say('body'));
  });
});
