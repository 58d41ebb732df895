// Streams a 30,000-row CSV file through csv-parse into NDJSON with backpressure, then reads it back by line.
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { parse } from 'csv-parse';

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'csv-'));
const csv = path.join(dir, 'in.csv');
const ndjson = path.join(dir, 'out.ndjson');
const cities = ['Zürich', '東京', '"Washington, D.C."', '"say ""hi""\n🌍"'];
const out = fs.createWriteStream(csv);
out.write('\ufeffid,city,cents\r\n');
let waited = false;
for (let id = 1; id <= 30000; id++) {
  if (!out.write(`${id},${cities[id % 4]},${(id * 7919) % 1000}\r\n`)) {
    waited = true;
    await once(out, 'drain');
  }
}
await finished(out.end());
console.log('wrote', out.bytesWritten, 'bytes; met backpressure:', waited);

const parser = parse({ bom: true, columns: true });
await pipeline(
  fs.createReadStream(csv, { highWaterMark: 4099 }),
  parser,
  async function* (rows) {
    for await (const row of rows) if (row.cents >= 500) yield JSON.stringify(row) + '\n';
  },
  fs.createWriteStream(ndjson),
);
console.log('records', parser.info.records, 'destroyed', parser.destroyed, 'output', fs.statSync(ndjson).size);

const totals = new Map();
for await (const line of readline.createInterface({ input: fs.createReadStream(ndjson, { highWaterMark: 1021 }) })) {
  const row = JSON.parse(line);
  totals.set(row.city, (totals.get(row.city) ?? 0) + Number(row.cents));
}
console.log(totals);

console.log(
  await fs
    .createReadStream(csv)
    .pipe(parse({ bom: true, from_line: 2 }))
    .take(2)
    .toArray(),
);
console.log(
  await Readable.from([Buffer.from('\ufeffä,ß\n', 'utf16le')])
    .pipe(parse({ bom: true }))
    .toArray(),
);
const drain = async (rows) => {
  for await (const row of rows) void row;
};
await pipeline(Readable.from(['a,b\n1,2\n', '3\n']), parse(), drain).catch((e) => console.log(e.code, e.message));
await pipeline(fs.createReadStream(path.join(dir, 'no.csv')), parse(), drain).catch((e) =>
  console.log(e.code, e.syscall),
);
fs.rmSync(dir, { recursive: true });
