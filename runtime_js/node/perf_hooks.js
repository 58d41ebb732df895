// node:perf_hooks
'use strict';

const { defineLazy } = require('../internal/lazy.js');
const { eventLoopUtilization } = require('../internal/perf/clock.js');
const web = require('../web/performance.js');

module.exports = {
  eventLoopUtilization,
  constants: Object.freeze({
    NODE_PERFORMANCE_GC_MAJOR: 4,
    NODE_PERFORMANCE_GC_MINOR: 1,
    NODE_PERFORMANCE_GC_INCREMENTAL: 8,
    NODE_PERFORMANCE_GC_WEAKCB: 16,
  }),
};

for (const name of Object.keys(web)) defineLazy(module.exports, name, () => Reflect.get(web, name));
defineLazy(module.exports, 'timerify', () => require('../internal/perf/user_timing.js').timerify);
defineLazy(module.exports, 'createHistogram', () => require('../internal/perf/histogram.js').createHistogram);
defineLazy(
  module.exports,
  'monitorEventLoopDelay',
  () => require('../internal/perf/histogram.js').monitorEventLoopDelay,
);
