// Turns on the tools that the command line names, and runs the program under them.
'use strict';

const { binding } = require('../../bootstrap/builtins.js');
const { invoke, observe } = require('../../bootstrap/context.js');
const { loopEnd } = require('../../bootstrap/exit.js');
const { hasOption, launch, optionValue } = require('../../bootstrap/options.js');
const { Handle } = require('../../bootstrap/resources.js');
const { stdio } = require('../../bootstrap/stdio.js');
const { noteBlockingCalls, stayInInterruptedChildren } = require('./blocking_calls.js');

/** @import { Listener } from './recorder.js' */

const native = binding('insight');

/** @param {() => void} runProgram */
function runWithInsight(runProgram) {
  const question = new Handle(native.start(), () => {
    native.noteQuestion();
    require('./why_alive.js').reportHolders();
  });
  question.unref();
  stayInInterruptedChildren();
  if (['watchdog', 'watchdog-exit', 'why-alive'].some(hasOption)) noteBlockingCalls();
  if (!['trace-loop', 'why-alive', 'why-exit', 'loop-stats'].some(hasOption)) return runProgram();

  const { moment, noteOutput, observer, recorder } = require('./recorder.js');
  if (hasOption('trace-loop')) {
    recorder.listeners.push(traceListener(optionValue('trace-loop') ?? ''));
    stdio.onOutput = noteOutput;
  }
  if (hasOption('loop-stats')) recorder.listeners.push(statistics());
  loopEnd.onDry = () => native.reportAwaiting('the loop ran dry');
  require('./promises.js').watchPromises();
  require('./listeners.js').watchListeners();
  observe(observer);
  // The tracer's garbage would bring on V8's tasks, whose drain runs what a throw has left over.
  binding('v8').setFlags('--no-minor-gc-task');

  const site = {
    name: '',
    file: hasOption('eval') ? '[eval]' : (launch.scriptArgs[0] ?? '[stdin]'),
    line: 1,
    column: 1,
  };
  const stack = { id: -1, frames: [site], site, called: undefined, inDrain: false };
  invoke({ id: 0, kind: 'script', api: '', stack, isOwn: true, queued: moment() }, runProgram, undefined, undefined);
}

/** @param {string} file */
function traceListener(file) {
  if (file === '') return require('./narration.js').narration();
  if (file.endsWith('.html')) return require('./page_events.js').pageEvents();
  const { chromeEvents, jsonLines } = require('./formats.js');
  return file.endsWith('.json') ? chromeEvents() : jsonLines();
}

/** @returns {Listener} */
function statistics() {
  const { nameOfRun } = require('./words.js');
  return {
    begin: (run) => native.beginStat(nameOfRun(run)),
    end: (run) => native.endStat(run.entered === undefined ? undefined : nameOfRun(run)),
  };
}

module.exports = { runWithInsight };
