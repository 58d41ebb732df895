// structuredClone and the channels that are built on it.
'use strict';

module.exports = {
  structuredClone: require('../internal/messaging/clone.js').structuredClone,
  get MessageChannel() {
    return require('../internal/messaging/port.js').MessageChannel;
  },
  get MessagePort() {
    return require('../internal/messaging/port.js').MessagePort;
  },
  get MessageEvent() {
    return require('../internal/messaging/message_event.js').MessageEvent;
  },
  get BroadcastChannel() {
    return require('../internal/messaging/broadcast.js').BroadcastChannel;
  },
};
