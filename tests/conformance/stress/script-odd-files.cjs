// Entry scripts with a BOM, CRLF, shebang, invalid UTF-8, no extension, odd names or behind symlinks all run.
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
const { spawnSync } = require('node:child_process');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'stress-'));
const put = (name, data) => {
  fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
  fs.writeFileSync(path.join(dir, name), data);
  return name;
};
const run = (label, name) => {
  const r = spawnSync(process.execPath, [path.join(dir, name)], { encoding: 'utf8', timeout: 90000 });
  console.log(`${label}: ${JSON.stringify(r.stdout)} status ${r.status}`);
};
put('package.json', '{}');
for (const ext of ['cjs', 'mjs']) {
  run(`BOM ${ext}`, put(`bom.${ext}`, '\ufeffconsole.log(1)'));
  run(
    `shebang and CRLF ${ext}`,
    put(`crlf.${ext}`, '#!/usr/bin/env x\r\nconsole.log(`a\r\nb`.length)\r\n// no newline'),
  );
  run(
    `invalid UTF-8 ${ext}`,
    put(`bad.${ext}`, Buffer.from('/* \xff\0 */ console.log(escape("a\xffb\xe2\x82"))', 'latin1')),
  );
  run(`empty ${ext}`, put(`empty.${ext}`, ''));
}
run('only a shebang', put('bang.js', '#!x'));
run('no extension', put('tool', 'console.log(typeof require)'));
const odd = 'sp ace/\u00e9\u65e5\u{1f600} #1?%41';
put(`${odd}/dep.cjs`, 'module.exports = 7');
run(
  'odd name cjs',
  put(`${odd}/m n.cjs`, `console.log(require('./dep.cjs'), __dirname.endsWith(${JSON.stringify(odd)}))`),
);
run(
  'odd name mjs',
  put(`${odd}/m n.mjs`, 'import d from "./dep.cjs"; console.log(d, import.meta.url.split("/").at(-2))'),
);
put('real/dep.js', 'module.exports = "beside the target"');
put(
  'real/main.js',
  'console.log(require("./dep"), __filename.endsWith("main.js"), process.argv[1].endsWith("link.js"))',
);
fs.symlinkSync('real/main.js', path.join(dir, 'link.js'));
run('symlink', 'link.js');
put('data.json', '\ufeff{"a":1}');
run('JSON with BOM cjs', put('json.cjs', 'console.log(require("./data.json").a)'));
run('JSON with BOM mjs', put('json.mjs', 'import d from "./data.json" with { type: "json" }; console.log(d.a)'));
put('app/index.js', 'console.log("index")');
run('directory with an index', 'app');
fs.rmSync(dir, { recursive: true });
