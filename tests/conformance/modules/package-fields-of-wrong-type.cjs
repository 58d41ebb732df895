// A package.json is invalid if its name or type is not a string. Other fields of the wrong type are ignored.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'package-fields-'));
for (const fields of [{ name: null }, { name: 1 }, { type: null }, { type: 'other' }, { main: [] }, { exports: 1 }]) {
  const folder = fs.mkdtempSync(path.join(root, 'package-'));
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify(fields));
  fs.writeFileSync(path.join(folder, 'index.js'), "module.exports = 'loaded';");
  try {
    console.log(fields, require(folder));
  } catch (error) {
    console.log(fields, error.code);
  }
}
fs.rmSync(root, { recursive: true });
