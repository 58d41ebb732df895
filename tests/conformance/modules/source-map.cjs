const { SourceMap } = require('node:module');

const map = new SourceMap({ version: 3, sources: ['a.ts', 'b.ts'], names: ['x'], mappings: 'AAAA,IAAIA;;ECgBHA' });
for (const [line, column] of [
  [0, 0],
  [0, 5],
  [1, 0],
  [2, 9],
])
  console.log(map.findEntry(line, column), map.findOrigin(line + 1, column + 1));
console.log(map.findEntry(-1, 0), map.payload.sources);
