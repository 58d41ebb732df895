// Getters and callbacks that close the very handle in use give an error or a clean close, never a double borrow.
import fs from 'node:fs';
import net from 'node:net';
import zlib from 'node:zlib';
import { once } from 'node:events';
const self = import.meta.filename;
const attempt = async (name, fn) => {
  try {
    console.log(`${name}:`, await fn());
  } catch (e) {
    console.log(`${name}:`, e.code ?? e.name);
  }
};
const closing = (key, value, close) => {
  let done = false;
  return {
    get [key]() {
      if (!done) {
        done = true;
        close();
      }
      return value;
    },
  };
};
const closed = (s) => new Promise((r) => s.on('error', () => {}).on('close', () => r('closed')));

await attempt('readSync options', () => {
  const fd = fs.openSync(self);
  return fs.readSync(
    fd,
    Buffer.alloc(4),
    closing('position', 0, () => fs.closeSync(fd)),
  );
});
await attempt('fstatSync options', () => {
  const fd = fs.openSync(self);
  return fs
    .fstatSync(
      fd,
      closing('bigint', false, () => fs.closeSync(fd)),
    )
    .isFile();
});
await attempt('FileHandle options', async () => {
  const h = await fs.promises.open(self);
  let pending;
  await h
    .read(
      Buffer.alloc(4),
      closing('position', 0, () => {
        pending = h.close();
      }),
    )
    .catch(() => {});
  await pending;
  return h.fd;
});
await attempt('getter that throws', () =>
  fs.readFileSync(self, {
    get encoding() {
      throw new URIError();
    },
  }),
);
await attempt(
  'timer delay',
  () =>
    new Promise((r) => {
      const first = setTimeout(r, 1, 'first');
      setTimeout(
        r,
        {
          valueOf() {
            clearTimeout(first);
            return 5;
          },
        },
        'second',
      );
    }),
);

const server = net
  .createServer((s) =>
    s
      .on('error', () => {})
      .resume()
      .write('hello'),
  )
  .listen(0, '127.0.0.1');
await once(server, 'listening');
const hooks = {
  'keep-alive delay': (s) =>
    s.setKeepAlive(true, {
      valueOf() {
        s.destroy();
        return 1000;
      },
    }),
  'data listener': (s) =>
    s.on('data', () => {
      s.destroy();
      s.destroy();
      s.resume();
      s.write('x');
      s.address();
    }),
  'write callback': (s) => {
    s.write('a', () => s.destroy());
    s.write('b');
    s.end('c');
  },
  'while corked': (s) => {
    s.cork();
    s.write('a');
    s.write('b');
    s.destroy();
    s.uncork();
  },
};
for (const [name, hook] of Object.entries(hooks))
  await attempt(`socket, ${name}`, async () => {
    const s = net.connect(server.address().port, '127.0.0.1');
    await once(s, 'connect');
    const result = closed(s);
    try {
      hook(s);
    } catch {}
    s.resume();
    setTimeout(() => s.destroy(), 200).unref();
    return result;
  });
await attempt('server, connection listener', () => {
  server.once('connection', (s) => {
    server.close();
    s.destroy();
  });
  return Promise.all([closed(server), closed(net.connect(server.address().port, '127.0.0.1').resume())]).then(String);
});
await attempt('zlib, data listener', () => {
  const z = zlib.createInflate();
  z.on('data', () => z.close()).end(zlib.deflateSync(Buffer.alloc(1 << 20)));
  return closed(z);
});
