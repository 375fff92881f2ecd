// The little HTTP that the drivers need. Node's fetch would cost more CPU than the servers being measured.
const http = require('node:http');

const agent = new http.Agent({ keepAlive: true });
const authorization = (token) => (token ? { authorization: `Bearer ${token}` } : {});

function post(port, path, body, token, moreHeaders) {
  const headers = { 'content-type': 'application/json', ...authorization(token), ...moreHeaders };
  return new Promise((resolve, reject) => {
    const request = http.request({ host: '127.0.0.1', port, path, method: 'POST', headers, agent }, (response) => {
      let text = '';
      response.setEncoding('utf8').on('data', (chunk) => (text += chunk));
      response.on('end', () => (response.statusCode < 300 ? resolve(JSON.parse(text)) : reject(new Error(text))));
    });
    request.on('error', reject).end(JSON.stringify(body));
  });
}

// Calls onData with each server-sent event's parsed data. Returns the way to close the stream.
function follow(port, path, token, onData) {
  const request = http.get({ host: '127.0.0.1', port, path, headers: authorization(token), agent: false }, (response) => {
    if (response.statusCode !== 200) throw new Error(`A stream got ${response.statusCode}.`);
    let unread = '';
    response.setEncoding('utf8').on('data', (chunk) => {
      const messages = (unread + chunk).split('\n\n');
      unread = messages.pop();
      for (const message of messages) {
        const at = message.indexOf('data: ');
        if (at >= 0) onData(JSON.parse(message.slice(at + 'data: '.length)));
      }
    });
  });
  return () => request.destroy();
}

module.exports = { post, follow };
