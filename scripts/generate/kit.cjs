// What generated programs call. Each helper takes away one race, so that Node allows one order only.
//
// - A timer is overdue before the call that set it returns. So it fires in the very next timers
//   phase, and deadlines follow the order of the calls, however slow the machine is.
// - A program is a series of scenes, and each starts when the loop has run dry. Only a scene's
//   first callback waits for something that takes an unknown time.
// - Within a scene, I/O is by messages or by a Unix socket, never both. Either is ready as soon
//   as it is sent, and no poll has two descriptors to put in order.
'use strict';

const LONGEST_DELAY = 3;
const SPARE_SOCKETS = 4;

/** @typedef {() => void} Callback */

// Printing at the end keeps the stdout stream out of the order under test.
const lines = [];
/** @param {string} line */
const log = (line) => lines.push(line);
process.on('exit', (code) => console.log([...lines, `exit event ${code}`].join('\n')));

const sleeper = new Int32Array(new SharedArrayBuffer(4));
/** @param {number} delay Node's clock is whole milliseconds, and it re-arms a millisecond ahead. */
const outwait = (delay) => Atomics.wait(sleeper, 0, 0, delay + 2);

/** This scene's timers and immediates. */
const handles = [];
const rejected = [];
const refreshers = new Set();

/** @type {<T>(list: T[], back: number) => T | undefined} Counts from the newest, and wraps around. */
const recent = (list, back) => list.at(-1 - (back % list.length));

/** @type {(delay: number, callback: Callback) => void} */
function timeout(delay, callback) {
  handles.push(setTimeout(callback, delay));
  outwait(delay);
}

/** @type {(delay: number, callback: Callback) => void} It runs twice. */
function interval(delay, callback) {
  let runs = 0;
  const timer = setInterval(() => {
    outwait(delay);
    if (++runs === 2) clearInterval(timer);
    callback();
  }, delay);
  handles.push(timer);
  outwait(delay);
}

/** @param {Callback} callback */
const immediate = (callback) => handles.push(setImmediate(callback));

/** @param {any} handle */
const clear = (handle) => (handle?.refresh ? clearTimeout : clearImmediate)(handle);

/** @param {number} back */
const cancel = (back) => clear(recent(handles, back));

/** @param {number} back */
const unref = (back) => recent(handles, back)?.unref();

/** @type {(back: number, site: number) => void} Once per site, or a timer could refresh itself for ever. */
function refresh(back, site) {
  if (refreshers.has(site)) return;
  refreshers.add(site);
  recent(handles, back)?.refresh?.();
  outwait(LONGEST_DELAY);
}

/** @param {string} name */
const reject = (name) => rejected.push(Promise.reject(new Error(name)));

/** @type {(back: number, callback: Callback) => void} */
const handleRejection = (back, callback) => recent(rejected, back)?.catch(callback);

/** A handle that holds the loop open only while callbacks wait for its events. */
class Mailbox {
  /** @type {Callback[]} */
  waiting = [];

  /** @param {{ ref(): void, unref(): void }} handle */
  constructor(handle) {
    this.handle = handle;
    handle.unref();
  }

  /** @param {Callback} callback */
  expect(callback) {
    this.waiting.push(callback);
    this.handle.ref();
  }

  /** @param {number} count */
  deliver(count) {
    const callbacks = this.waiting.splice(0, count);
    if (this.waiting.length === 0) this.handle.unref();
    for (const callback of callbacks) callback();
  }
}

const channels = [];

function openChannels() {
  for (const { port1, port2 } of [new MessageChannel(), new MessageChannel()]) {
    port2.on('message', () => mailbox.deliver(1));
    const mailbox = new Mailbox(port2);
    channels.push({ sender: port1, mailbox });
  }
}

/** @type {(channel: number, callback: Callback) => void} */
function post(channel, callback) {
  channels[channel].mailbox.expect(callback);
  channels[channel].sender.postMessage(0);
}

let connection;
/** Connected sockets whose peers never read or write, so that ending one causes no other event. */
let spares = [];

/** @param {Callback} callback Runs in the peer's `data` event. */
function send(callback) {
  connection.mailbox.expect(callback);
  connection.client.write('.');
}

/** @param {Callback} callback */
const write = (callback) => spares.at(-1)?.write('.', callback);
/** @param {Callback} callback */
const end = (callback) => spares.pop()?.end(callback);
/** @param {Callback} callback */
const destroy = (callback) => spares.pop()?.destroy().on('close', callback);

/** @param {Callback} callback */
async function fromSocket(callback) {
  const net = require('node:net');
  const { once } = require('node:events');
  const path = `${__dirname}/${process.pid}.socket`;
  const server = net.createServer({ pauseOnConnect: true }).listen(path);
  const connect = async () => {
    const client = net.connect(path);
    const [[peer]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
    return { client: client.unref(), peer };
  };
  spares = [];
  while (spares.length < SPARE_SOCKETS) spares.push((await connect()).client);
  const { client, peer } = await connect();
  const mailbox = new Mailbox(peer.on('data', (bytes) => mailbox.deliver(bytes.length)).resume());
  connection = { client, mailbox };
  server.close();
  setImmediate(send, callback);
}

/** @param {Callback} callback */
const fromFile = (callback) => require('node:fs').stat(__filename, callback);

/** @type {Callback[]} */
const scenes = [];

/** @param {Callback} callback */
function fromBeforeExit(callback) {
  // Without work for the loop, `beforeExit` would not come again.
  if (scenes.length > 0) setImmediate(() => {});
  callback();
}

/** @type {(origin: (callback: Callback) => void, callback: Callback) => void} */
const scene = (origin, callback) => scenes.push(() => origin(callback));

process.on('beforeExit', (code) => {
  log(`beforeExit ${code}`);
  // Unreferenced leftovers would race with the next scene's start.
  handles.splice(0).forEach(clear);
  scenes.shift()?.();
});

module.exports = {
  cancel,
  destroy,
  end,
  fromBeforeExit,
  fromFile,
  fromSocket,
  handleRejection,
  immediate,
  interval,
  log,
  openChannels,
  post,
  refresh,
  reject,
  scene,
  send,
  timeout,
  unref,
  write,
};
