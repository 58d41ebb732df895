// Scripts that cannot be loaded end with status 1 and a message; the same faults are catchable from require and import.
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
const { spawnSync } = require('node:child_process');
const { pathToFileURL } = require('node:url');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'stress-'));
const at = (name) => path.join(dir, name);
for (const d of ['hollow', 'broken']) fs.mkdirSync(at(d));
const files = {
  'package.json': '{}',
  'syntax.cjs': 'console.log("ran"); let = = 1;',
  'syntax.mjs': 'console.log("ran"); export {',
  'wide.cjs': `const s = "${'\u{1f600}'.repeat(5000)}"; )`,
  'binary.cjs': Buffer.from([0x7f, 0, 0xff, 0xfe, 1, 2]),
  'cut.json': '{"a":',
  'broken/package.json': '{"type": ',
  'broken/main.js': 'console.log("ran")',
  'link-error.mjs': 'import { nothing } from "node:path"; console.log("ran");',
};
for (const [name, data] of Object.entries(files)) fs.writeFileSync(at(name), data);
fs.symlinkSync('loop.js', at('loop.js'));
fs.symlinkSync('gone.js', at('dangling.js'));
(async () => {
  for (const name of [
    'missing.js',
    'hollow',
    'dangling.js',
    'loop.js',
    'syntax.cjs',
    'syntax.mjs',
    'wide.cjs',
    'binary.cjs',
    'cut.json',
    'broken/main.js',
    'link-error.mjs',
  ]) {
    const r = spawnSync(process.execPath, [at(name)], { timeout: 90000 });
    let caught = 'nothing';
    try {
      name.endsWith('.mjs') ? await import(pathToFileURL(at(name))) : require(at(name));
    } catch (e) {
      caught = e.code ?? e.name;
    }
    console.log(
      `${name}: status ${r.status}, stdout ${r.stdout.length}, message ${r.stderr.length > 0}, caught ${caught}`,
    );
  }
  fs.rmSync(dir, { recursive: true });
})();
