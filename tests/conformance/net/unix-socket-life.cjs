// A Unix socket half-closes, times out, and removes its file when the server closes.
const fs = require('node:fs');
const net = require('node:net');
const os = require('node:os');

const folder = fs.mkdtempSync(`${os.tmpdir()}/net-`);
const path = `${folder}/socket`;

const server = net.createServer({ allowHalfOpen: true }, (socket) => {
  socket.on('data', (text) => console.log(`server read ${text}`));
  socket.on('end', () => {
    console.log(socket.readyState, socket.address(), socket.remoteAddress);
    socket.setTimeout(5, () => socket.end('late answer'));
  });
});
server.listen(path, () => {
  net
    .createServer()
    .listen(path)
    .on('error', (error) => console.log(error.code, fs.existsSync(path)));
  const client = net.connect(path).end('question');
  client.on('data', (text) => console.log(`client read ${text}`));
  client.on('close', () => {
    server.close();
    console.log('file stays', fs.existsSync(path));
    fs.rmdirSync(folder);
    net.connect(path).on('error', (error) => console.log(error.code, error.syscall));
  });
});
