import { appendFileSync, mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';

const folder = mkdtempSync(`${tmpdir()}/blob-`);
writeFileSync(`${folder}/note`, 'first');
const blob = await openAsBlob(`${folder}/note`);
console.log(await blob.text());
appendFileSync(`${folder}/note`, ' and second');
for (const read of [() => blob.text(), () => blob.slice(1).bytes(), () => blob.stream().getReader().read()]) {
  await read().then(console.log, (error) => console.log(error.name));
}
rmSync(folder, { recursive: true });
