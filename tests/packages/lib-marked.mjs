// Builds a tiny static site from Markdown with marked, resolving links with URL and including files asynchronously.
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Marked } from 'marked';

const dir = await fs.mkdtemp(path.join(os.tmpdir(), 'site #1 '));
const root = pathToFileURL(dir + path.sep);
await fs.mkdir(new URL('guide', root));
await fs.writeFile(new URL('guide/snippet.js', root), 'if (a < b && c) print("ü");\n');
await fs.writeFile(
  new URL('index.md', root),
  '# Welcome 👋\r\n\r\nRead the [guide](<guide/first steps.md#top>) or [search](?q=é&x=1).\r\n\r\n- [x] done\r\n- [ ] ~~todo~~\r\n',
);
await fs.writeFile(
  new URL('guide/first steps.md', root),
  '## Größe & *style*\n\n| a | b |\n|:--|--:|\n| `1` | [up](../index.md) |\n\n```include\nsnippet.js\n```\n\n> See [shop](HTTPS://Bücher.example:443/a/./b/../c).\n',
);

const pages = (await fs.readdir(dir, { recursive: true })).filter((name) => name.endsWith('.md')).sort();
for (const page of pages) {
  const source = new URL(page, root);
  const marked = new Marked({
    async: true,
    async walkTokens(token) {
      if (token.type === 'link') {
        const url = new URL(token.href, new URL(page, 'https://docs.example/v1/'));
        url.pathname = url.pathname.replace(/\.md$/, '.html');
        if (url.search) url.searchParams.append('from', 'the docs');
        token.href = url.href;
      } else if (token.type === 'code' && token.lang === 'include') {
        token.text = await fs.readFile(new URL(token.text, source), 'utf8');
        token.lang = 'js';
      }
    },
  });
  const target = path.format({ ...path.parse(path.join(dir, page)), base: undefined, ext: '.html' });
  await fs.writeFile(target, await marked.parse(await fs.readFile(source, 'utf8')));
  console.log(`== ${path.relative(dir, target)} (${(await fs.stat(target)).size} bytes)`);
  console.log(await fs.readFile(target, 'utf8'));
}
await fs.readFile(new URL('absent.md', root)).catch((e) => console.log(e.code, e.syscall, path.basename(e.path)));
await fs.rm(dir, { recursive: true });
