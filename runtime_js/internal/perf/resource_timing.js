// PerformanceResourceTiming, which HTTP clients such as undici report through `markResourceTiming`.
'use strict';

const { defineInterface } = require('../web_interface.js');
const { addEntry, buffers, INTERNAL, PerformanceEntry } = require('./entries.js');

/** The web's estimate for the size of a response's head. */
const HEAD_SIZE = 300;

const resourceBuffer = { limit: 250 };

class PerformanceResourceTiming extends PerformanceEntry {}

defineInterface(PerformanceResourceTiming);

/**
 * @param {any} timing The Fetch standard's "fetch timing info".
 * @param {string} url
 * @param {string} initiatorType
 * @param {unknown} _global
 * @param {string} cacheMode
 * @param {unknown} [_bodyInfo]
 * @param {number} [responseStatus]
 * @param {string} [deliveryType]
 */
function markResourceTiming(
  timing,
  url,
  initiatorType,
  _global,
  cacheMode,
  _bodyInfo,
  responseStatus,
  deliveryType = '',
) {
  const connection = timing.finalConnectionTimingInfo;
  const details = {
    initiatorType,
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    responseStart: timing.finalNetworkResponseStartTime,
    responseEnd: timing.endTime,
    transferSize: cacheMode === 'local' ? 0 : timing.encodedBodySize + HEAD_SIZE,
    encodedBodySize: timing.encodedBodySize,
    decodedBodySize: timing.decodedBodySize,
    deliveryType,
    responseStatus,
  };
  const { startTime, endTime } = timing;
  const fields = { name: url, entryType: 'resource', startTime, duration: endTime - startTime, ...details };
  const entry = Object.assign(new PerformanceResourceTiming(INTERNAL, fields), details);
  addEntry(entry);
  buffers.resource.splice(resourceBuffer.limit);
  return entry;
}

module.exports = { markResourceTiming, PerformanceResourceTiming, resourceBuffer };
