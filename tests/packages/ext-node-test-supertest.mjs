// Tests an express app with node:test and supertest (hooks, mocks, subtests, one failure) and summarises the TAP report.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

if (process.argv[2] !== 'suite') {
  const { status, stdout } = spawnSync(
    process.execPath,
    ['--test-reporter=tap', fileURLToPath(import.meta.url), 'suite'],
    { encoding: 'utf8' },
  );
  console.log(
    stdout
      .split('\n')
      .filter((line) => /^\s*(ok|not ok|1\.\.|expected:|actual:|# (?!Subtest|duration))/.test(line))
      .join('\n'),
  );
  console.log('status', status);
} else {
  const { after, before, beforeEach, describe, it, mock, test } = await import('node:test');
  const { default: express } = await import('express');
  const { default: request } = await import('supertest');

  const store = { save: (note) => ({ id: 1, ...note }) };
  const app = express().use(express.json());
  app.post('/notes', (req, res) => (req.body.text ? res.status(201).json(store.save(req.body)) : res.sendStatus(422)));

  describe('notes API', () => {
    const save = mock.method(store, 'save');
    let server;
    before(() => once((server = app.listen(0, '127.0.0.1')), 'listening'));
    beforeEach(() => save.mock.resetCalls());
    after(() => server.close());
    it('creates a note', async () => {
      await request(server)
        .post('/notes')
        .send({ text: 'é' })
        .expect('content-type', /json/)
        .expect(201, { id: 1, text: 'é' });
      assert.deepEqual(save.mock.calls[0].arguments, [{ text: 'é' }]);
    });
    it('refuses an empty note', async () => {
      await request(server).post('/notes').send({}).expect(422);
      assert.equal(save.mock.callCount(), 0);
    });
    it('fails on purpose', async () => assert.equal((await request(server).get('/notes')).status, 200));
    it('deletes a note', { skip: 'not built' }, () => {});
    it.todo('edits a note');
  });
  test('expiry', async (t) => {
    await t.test('fires after an hour', (t) => {
      t.mock.timers.enable({ apis: ['setTimeout', 'Date'], now: 0 });
      const expire = t.mock.fn();
      setTimeout(expire, 3600e3);
      t.mock.timers.tick(3600e3);
      assert.equal(expire.mock.callCount(), 1);
      t.diagnostic(new Date().toISOString());
    });
  });
}
