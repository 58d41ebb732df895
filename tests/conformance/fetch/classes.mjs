// Headers, Request, Response and FormData, with no network.
const attempt = async (action) => console.log(await Promise.try(action).catch((error) => `${error}`));

const headers = new Headers([
  ['B', ' 1 '],
  ['a', '2'],
  ['b', '3'],
  ['Set-Cookie', 'x'],
  ['set-cookie', 'y'],
]);
console.log(headers, [...headers], headers.getSetCookie());
await attempt(() => headers.set('a', 'x\r\ny'));
await attempt(() => Response.error().headers.set('a', 'b'));

const first = new Request('http://localhost/a?b#c', { method: 'post', body: new URLSearchParams({ k: 'v w' }) });
const second = new Request(first, { redirect: 'manual' });
console.log(
  first.bodyUsed,
  second.method,
  second.url,
  second.redirect,
  await second.clone().formData(),
  await second.text(),
);
await attempt(() => second.text());
await attempt(() => new Request('http://localhost', { body: 'a' }));
await attempt(() => new Response('a', { status: 204 }));
console.log(Response.json({ a: 1 }, { status: 201 }).headers, Response.redirect('http://localhost', 307).status);

const form = new FormData();
form.append('line\n"name"', 'one\ntwo');
form.append('file', new Blob([Uint8Array.of(0, 13, 10, 255)]), 'é "1".bin');
form.append('file', new File([], 'empty', { type: 'text/csv' }));
for (const [name, value] of await new Response(form).formData()) {
  console.log([name], typeof value === 'string' ? [value] : [value.name, value.type, await value.bytes()]);
}
await attempt(() =>
  new Response('--a\r\n', { headers: { 'content-type': 'multipart/form-data; boundary=a' } }).formData(),
);

const blobURL = URL.createObjectURL(new Blob(['blob'], { type: 'a/b' }));
for (const url of ['data:,a%20b', 'data:Text/HTML; charset=utf-8;base64,w6k=#c', blobURL]) {
  const response = await fetch(url);
  console.log(response.headers.get('content-type'), await response.text());
}
