const { AsyncLocalStorage, AsyncResource, executionAsyncId } = require('node:async_hooks');
const { finished, PassThrough } = require('node:stream');

const storage = new AsyncLocalStorage({ defaultValue: 'none' });
const show = (place) => () => console.log(place, storage.getStore());
const stream = new PassThrough();
const resource = storage.run('request', () => {
  process.nextTick(show('tick'));
  Promise.resolve().then(show('promise'));
  setImmediate(show('immediate'));
  finished(stream, show('finished'));
  storage.exit(show('exit'));
  return new AsyncResource('Job');
});
show('outside')();
stream.destroy();
resource.runInAsyncScope(() => console.log(storage.getStore(), executionAsyncId() === resource.asyncId()));
storage.run('snapshot', AsyncLocalStorage.snapshot)(show('restored'));
