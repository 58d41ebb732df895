const { once } = require('node:events');
const fs = require('node:fs');
const { attempt, print } = require('./fixtures/scratch.cjs');

(async () => {
  for (const sync of [false, true]) {
    const dest = `logs-${sync}/out`;
    const log = new fs.Utf8Stream({ dest, sync, mkdir: true, minLength: 8, maxLength: 20 });
    log.on('drop', (text) => print('dropped', text));
    await once(log, 'ready');
    log.write('short');
    print(fs.readFileSync(dest, 'utf8') === '');
    log.flushSync();
    log.write('far too long to be accepted');
    log.write(' end');
    log.end();
    await once(log, 'close');
    print(fs.readFileSync(dest, 'utf8'));
    await attempt('closed', () => log.write('late'));
  }
})();
