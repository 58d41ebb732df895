import { Duplex, isDisturbed, PassThrough, Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';

const web = Readable.toWeb(Readable.from(['there ', 'and ', 'back']));
console.log(isDisturbed(web), await text(Readable.fromWeb(web, { objectMode: true })), isDisturbed(web));

const pair = Duplex.toWeb(new PassThrough());
const [, echoed] = await Promise.all([pipeline(['echo'], Writable.fromWeb(pair.writable)), text(pair.readable)]);
console.log(echoed);

const broken = Readable.toWeb(new PassThrough().destroy(new Error('broken')));
await text(broken).catch((error) => console.log(error.message));

const original = ReadableStream.from([{ moved: true }]);
const moved = structuredClone(original, { transfer: [original] });
console.log(original.locked, await Array.fromAsync(moved));
