const { setTimeout: sleep } = require('node:timers/promises');

const HOUR = 3_600_000;
const start = { date: Date.now(), performance: performance.now(), hrtime: process.hrtime.bigint() };
let minutes = 0;
const interval = setInterval(() => minutes++, 60_000);

async function retry() {
  for (const hours of [1, 2, 4, 8, 9]) await sleep(hours * HOUR);
  await sleep(30_000);
  clearInterval(interval);
  const elapsed = [
    new Date() - start.date,
    performance.now() - start.performance,
    Number(process.hrtime.bigint() - start.hrtime) / 1e6,
  ];
  console.log(Math.round(minutes / 60), ...elapsed.map((ms) => Math.round(ms / HOUR)));
}
retry();
