// A server that reports what it costs as its idle connections reach each of the given numbers in turn.
'use strict';

const net = require('node:net');
const { costOfTurn, cpuTime, report } = require('./measure.cjs');

const stages = process.argv.slice(2).map(Number);
let count = 0;
let cpuAfterLastStage = cpuTime();

async function reportIfAtStage() {
  if (count !== stages[0]) return;
  stages.shift();
  const cpu = cpuTime() - cpuAfterLastStage;
  const turn = await costOfTurn();
  cpuAfterLastStage = cpuTime();
  report({ cpu, turn, rss: process.memoryUsage().rss });
}

function onClose() {
  count--;
  reportIfAtStage();
}

const ignore = () => {};
const server = net.createServer((socket) => {
  socket.on('error', ignore).on('close', onClose).resume().write('.');
  count++;
  reportIfAtStage();
});
server.listen(0, '127.0.0.1', () => report(server.address().port));
