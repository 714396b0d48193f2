import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, it } from 'vitest';
import { dagProject, statusesOf, withAgent } from '../../support/project.js';

const ONCE = { verification: { enabled: false, loop: { maxAttempts: 1 } } };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  server.close();
  return port;
}

// Starts the app unless its port is taken, and asks it. With `hold`, it stays up until a tree has asked in its place.
const e2e = (port: number) => `
  import fs from 'node:fs';
  import http from 'node:http';
  import { setTimeout as sleep } from 'node:timers/promises';
  const trace = (name) => process.env.OUTSIDE + '/' + name;
  const server = http.createServer((_, reply) => reply.end(fs.readFileSync('health')));
  const isOwn = await new Promise((done) => server.on('error', () => done(false)).listen(${port}, '127.0.0.1', () => done(true)));
  await sleep(500);
  const body = await new Promise((done) => http.get('http://127.0.0.1:${port}', (reply) => reply.on('data', done)));
  if (!isOwn) fs.writeFileSync(trace('borrowed'), '');
  if (isOwn && fs.existsSync('hold')) {
    fs.writeFileSync(trace('up'), '');
    while (!fs.existsSync(trace('borrowed'))) await sleep(25);
  }
  process.exit(String(body).trim() === 'ok' ? 0 : 1);`;

const onLinux = it.runIf(process.platform === 'linux');

onLinux.each([
  ["another tree's check", 'touch hold'],
  ['an agent', 'touch hold; node e2e.mjs'],
])('passes no broken tree that was answered by the server of %s', async (_whose, good) => {
  const bad = 'until [ -e "$OUTSIDE/up" ]; do sleep 0.05; done; echo broken > health';
  const agent = withAgent(`if [ $ALEMBIC_TASK_ID = good ]; then ${good}; else ${bad}; fi`);
  const config = { ...ONCE, gates: { test: ['node', 'e2e.mjs'] }, ...agent };
  const project = dagProject([{ id: 'good' }, { id: 'bad' }], config, {
    health: 'ok',
    'e2e.mjs': e2e(await freePort()),
  });
  const report = await project.json('run', '--yes');
  expect(statusesOf(report)).toEqual({ good: 'DONE', bad: 'PARKED' });
  expect(project.events().filter(({ type }) => type === 'task.landed')).toHaveLength(1);
  expect(report.stderr).toContain('trees are now checked one at a time');
});

onLinux('costs no agent call when a suite needs a fixed port', async () => {
  const listen = `require('net').createServer().listen(${await freePort()}, '127.0.0.1'); setTimeout(process.exit, 700)`;
  const config = { ...ONCE, gates: { test: ['node', '-e', listen] }, ...withAgent('touch $ALEMBIC_TASK_ID') };
  const project = dagProject([{ id: 'a' }, { id: 'b' }, { id: 'c' }], config);
  expect(statusesOf(await project.json('run', '--yes'))).toEqual({ a: 'DONE', b: 'DONE', c: 'DONE' });
});
