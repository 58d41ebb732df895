import { resolveObjectURL } from 'node:buffer';

const source = Uint8Array.of(0x61, 0x62);
const blob = new Blob([source, 'ç', new Blob(['de']), 1], { type: 'Text/Plain' });
source.fill(0);
console.log(blob, await blob.text(), await blob.slice(1, -2).bytes(), await blob.slice(5, 2).arrayBuffer());
console.log(Buffer.concat(await Array.fromAsync(blob.stream())).toString());

const file = structuredClone(new File([blob], 'notes.txt', { lastModified: 5 }));
console.log(file, await file.text());

const url = URL.createObjectURL(blob);
console.log(await resolveObjectURL(url).text());
URL.revokeObjectURL(url);
console.log(resolveObjectURL(url));
