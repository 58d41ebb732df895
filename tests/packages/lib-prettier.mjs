// Formats a mixed-language project with prettier, honouring its config and ignore files.
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as prettier from 'prettier';

const dir = await mkdtemp(join(tmpdir(), 'prettier-'));
const sources = {
  'src/app.js':
    'import {a,b} from "x"\nexport default async function(items){for await(const i of items){if(i?.ok)console.log("日本語のテキスト",i.value,a(b),`n=${i.n+1}`)}}',
  'src/site.css': 'a:hover,a:focus{color:#FFF;margin:0 .5em}@media (min-width:640px){.x{display:none}}',
  'data.json': '{"a":[1,2,{"b":null}],"long":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}',
  'README.md': 'Title\n=====\n* one\n* two\n\n|名前|n|\n|-|-:|\n|café|10|\n',
  'vendor/lib.js': 'keep   (  this )',
};
const settings = {
  'prettier.config.mjs':
    'export default { singleQuote: true, printWidth: 50, overrides: [{ files: "*.css", options: { tabWidth: 8 } }] };',
  '.editorconfig': 'root = true\n[*.json]\nindent_style = tab\n',
  '.prettierignore': 'vendor/\n',
};
try {
  for (const [name, text] of Object.entries({ ...sources, ...settings })) {
    await mkdir(dirname(join(dir, name)), { recursive: true });
    await writeFile(join(dir, name), text);
  }
  for (const name of Object.keys(sources)) {
    const filepath = join(dir, name);
    const info = await prettier.getFileInfo(filepath, { ignorePath: join(dir, '.prettierignore') });
    console.log('---', name, info);
    if (info.ignored) continue;
    const options = { ...(await prettier.resolveConfig(filepath, { editorconfig: true })), filepath };
    const formatted = await prettier.format(await readFile(filepath, 'utf8'), options);
    process.stdout.write(formatted);
    console.log('stable:', await prettier.check(formatted, options));
  }
  await prettier.format('let = = 1', { parser: 'babel' }).catch((error) => console.log(error.name, error.loc.start));
} finally {
  await rm(dir, { recursive: true });
}
