// Marks, measures, observers and histograms, with times given by the script.
const { PerformanceObserver, createHistogram, monitorEventLoopDelay, performance } = require('node:perf_hooks');

new PerformanceObserver((list, observer) => {
  console.log(list.getEntries().map(({ entryType, name, duration }) => [entryType, name, duration]));
  observer.disconnect();
}).observe({ entryTypes: ['mark', 'measure'] });
performance.mark('start', { startTime: 10, detail: { a: 1 } });
performance.mark('end', { startTime: 25 });
console.log(
  performance.measure('span', 'start', 'end').duration,
  performance.measure('back', { end: 'end', duration: 5 }).startTime,
);
performance.clearMarks('end');
console.log(performance.getEntriesByType('mark').map(({ detail }) => detail));

const histogram = createHistogram();
for (const value of [1, 2, 3, 100]) histogram.record(value);
console.log(histogram.count, histogram.min, histogram.max, histogram.mean, histogram.percentile(50));

console.log(performance.eventLoopUtilization());
const delay = monitorEventLoopDelay({ resolution: 1 });
console.log(delay.enable(), delay.enable());
const waiting = setInterval(() => {
  if (delay.count === 0) return;
  clearInterval(waiting);
  const { idle, active, utilization } = performance.eventLoopUtilization();
  console.log(delay.disable(), delay.min > 0, utilization === active / (idle + active));
}, 5);
