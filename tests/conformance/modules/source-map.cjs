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

const { findSourceMap } = require('node:module');
const payload = { version: 3, sources: ['../src/app.ts'], names: [], mappings: 'AASE' };
const makesError = 'module.exports = () => new Error();\n//# sourceMappingURL=';
const { root, require: local } = require('./fixtures/tree.cjs')({
  'out/beside.js': `${makesError}beside.js.map`,
  'out/beside.js.map': payload,
  'out/inline.js': `${makesError}data:application/json;base64,${btoa(JSON.stringify(payload))}`,
  'out/lost.js': `${makesError}lost.js.map`,
});
for (const enabled of [true, false]) {
  process.setSourceMapsEnabled(enabled);
  for (const name of ['beside', 'inline', 'lost']) {
    const place = local(`./out/${name}`)().stack.split('\n')[1].split(root)[1];
    console.log(process.sourceMapsEnabled, place, enabled && findSourceMap(`${root}/out/${name}.js`)?.payload.version);
  }
}
