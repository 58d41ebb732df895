// Serves HTTPS and secure WebSockets with a private CA, and checks that axios and ws verify the certificate.
const { createHash } = require('node:crypto');
const { once } = require('node:events');
const fs = require('node:fs');
const https = require('node:https');
const path = require('node:path');
const axios = require('axios');
const { WebSocket, WebSocketServer } = require('ws');

// Throwaway test credentials, valid for localhost and 127.0.0.1 only.
const pem = (name) => fs.readFileSync(path.join(__dirname, 'fixtures', `${name}.pem`));
const ca = pem('test-ca');

async function main() {
  const server = https.createServer({ key: pem('test-server-key'), cert: pem('test-server') }, async (req, res) => {
    let bytes = 0;
    for await (const chunk of req) bytes += chunk.length;
    const { encrypted, servername } = req.socket;
    res.setHeader('content-type', 'application/json');
    res.end(JSON.stringify({ encrypted, servername, protocol: req.socket.getProtocol(), bytes }));
  });
  const wss = new WebSocketServer({ server }).on('connection', (ws) =>
    ws.on('message', (data) => ws.send(`echo ${data}`)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${server.address().port}`;
  const post = (options) =>
    axios.post(`https://${address}/`, Buffer.alloc(300000), { proxy: false, httpsAgent: new https.Agent(options) });

  console.log('by address', (await post({ ca })).data);
  console.log('by name', (await post({ ca, servername: 'localhost', maxVersion: 'TLSv1.2' })).data);
  await post({}).catch((error) => console.log('unknown CA:', error.code));
  await post({ ca, servername: 'other.example' }).catch((error) => console.log('wrong name:', error.code));

  const ws = new WebSocket(`wss://${address}`, { ca });
  ws.on('upgrade', ({ socket }) => {
    const { subject, issuer, subjectaltname, valid_to, fingerprint256 } = socket.getPeerCertificate();
    const der = Buffer.from(String(pem('test-server')).replace(/-----.*-----/g, ''), 'base64');
    const digest = createHash('sha256').update(der).digest('hex').toUpperCase().match(/../g).join(':');
    console.log({ authorized: socket.authorized, subject: subject.CN, issuer: issuer.CN, subjectaltname });
    console.log(
      'valid_to',
      valid_to.replace(/^\w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}/, 'DATE'),
      'fingerprint matches',
      fingerprint256 === digest,
    );
  });
  await once(ws, 'open');
  ws.send('secret ✉');
  console.log(String((await once(ws, 'message'))[0]));
  ws.close(1000);
  console.log('close', (await once(ws, 'close'))[0]);
  wss.close();
  server.close();
}
main();
