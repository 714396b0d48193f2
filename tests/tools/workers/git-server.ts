import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export const GIT_PASSWORD = 'pw-Relay-9876543210';

/** `git http-backend` on loopback, behind a password. */
export async function serveGit(root: string, name: string) {
  const server = createServer(async (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(`bot:${GIT_PASSWORD}`)}`) {
      return void response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    }
    const [PATH_INFO, QUERY_STRING] = (request.url ?? '').split('?');
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: 'bot',
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      PATH_INFO,
      QUERY_STRING,
    };
    const backend = spawn('git', ['http-backend'], { env });
    request.pipe(backend.stdin.on('error', () => {}));
    const answer = await buffer(backend.stdout);
    const gap = answer.indexOf('\r\n\r\n');
    const headers = answer.toString('latin1', 0, gap).split('\r\n');
    response.writeHead(200, Object.fromEntries(headers.map((line) => line.split(': ')))).end(answer.subarray(gap + 4));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const place = `127.0.0.1:${(server.address() as AddressInfo).port}/${name}`;
  return { url: `http://bot:${GIT_PASSWORD}@${place}`, bare: `http://${place}`, close: () => server.close() };
}
