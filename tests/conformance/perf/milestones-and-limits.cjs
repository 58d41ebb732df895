const { createHistogram } = require('node:perf_hooks');

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code);
  }
}

attempt(() => performance.mark('nodeStart'));
attempt(() => performance.measure('boot', 'nodeStart').startTime === performance.nodeTiming.nodeStart);
attempt(() => Object.keys(performance.nodeTiming.toJSON()).join());
attempt(() => createHistogram({ lowest: 5n, highest: 6n }));

const observer = new PerformanceObserver(() => {});
observer.observe({ type: 'mark' });
attempt(() => observer.observe({ entryTypes: ['mark'] }));

performance.setResourceTimingBufferSize(1);
performance.onresourcetimingbufferfull = () => performance.setResourceTimingBufferSize(2);
for (const url of ['a', 'b']) performance.markResourceTiming({ startTime: 1, endTime: 2 }, url, 'fetch', {}, '');
process.on('exit', () => console.log(performance.getEntriesByType('resource').map(({ name }) => name)));
