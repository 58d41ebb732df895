// The server under test. It answers with what it was sent, and tells its own counts at /state.
'use strict';

const http = require('node:http');

const LARGE = Buffer.alloc(1 << 20, 'x');
let signals = 0;
process.on('SIGUSR2', () => signals++);

const server = http.createServer((request, response) => {
  if (request.url === '/large') return response.end(LARGE);
  if (request.url === '/state') {
    globalThis.gc();
    return response.end(JSON.stringify({ signals, heap: process.memoryUsage().heapUsed }));
  }
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => setTimeout(() => response.end(Buffer.concat(chunks)), 1));
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
