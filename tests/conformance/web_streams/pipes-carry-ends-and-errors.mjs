const sink = (write) =>
  new WritableStream({ write, close: () => console.log('closed'), abort: (reason) => console.log('aborted', reason) });

await ReadableStream.from(['\ud83d', '\ude00', ' ok'])
  .pipeThrough(new TextEncoderStream())
  .pipeThrough(new TextDecoderStream())
  .pipeTo(sink((text) => console.log(text)));

const endless = () =>
  new ReadableStream({
    pull: (controller) => controller.enqueue(1),
    cancel: (reason) => console.log('cancelled', reason),
  });
await endless()
  .pipeTo(sink(() => Promise.reject('sink failed')))
  .catch(console.log);

const remote = new AbortController();
await endless()
  .pipeTo(
    sink(() => remote.abort('stop')),
    { signal: remote.signal },
  )
  .catch(console.log);

const branches = endless().tee();
await Promise.all(branches.map((branch, index) => branch.cancel(index)));
