import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { CLI, dagProject, isRunning, type Project, statusesOf, until } from '../../support/project.js';

/** A client that speaks the wire protocol, so that any stray line on stdout fails the test. */
async function connect(project: Project, ...flags: string[]) {
  const server = spawn(process.execPath, [CLI, 'mcp', '--project', project.root, ...flags], {
    cwd: project.outside,
    env: project.env,
  });
  onTestFinished(() => void server.kill());
  const heard: ReturnType<typeof JSON.parse>[] = [];
  createInterface({ input: server.stdout }).on('line', (line) => heard.push(JSON.parse(line)));
  let sent = 0;
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  async function request(method: string, params: object = {}) {
    const id = ++sent;
    send({ id, method, params });
    await until(() => heard.some((message) => message.id === id));
    return heard.find((message) => message.id === id).result;
  }
  const clientInfo = { name: 'test', version: '1' };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  send({ method: 'notifications/initialized' });
  async function call(name: string, input: object = {}) {
    const result = await request('tools/call', { name, arguments: input, _meta: { progressToken: name } });
    return { ...result.structuredContent, isError: result.isError, text: result.content[0].text };
  }
  return { server, heard, send, request, call };
}

it('takes an agent through the execute loop, and offers it no approval', async () => {
  const tasks = [{ id: 'a' }, { id: 'b', depends_on: ['a'] }, { id: 'c', depends_on: ['a'] }];
  const project = dagProject(tasks, { gates: { test: ['sh', '-c', 'cat a.txt'] } });
  const { heard, request, call } = await connect(project);
  const { tools } = await request('tools/list');
  expect(tools.map(({ name }: { name: string }) => name).join()).toBe('next,complete,fail,block,status,evidence');
  expect(await call('status')).toMatchObject({ run: { status: 'NOT_STARTED' } });
  expect(await call('next')).toMatchObject({ tasks: [{ id: 'a', prompt: expect.stringContaining('do it') }] });

  expect(await call('complete', { id: 'b' })).toMatchObject({ isError: true, error: { code: 'refused' } });
  const red = await call('complete', { id: 'a' });
  expect(red).toMatchObject({ isError: true, verdict: { action: 'CONTINUE' } });
  expect(red.text).toContain('No such file');
  expect(heard.filter(({ method }) => method === 'notifications/progress').length).toBeGreaterThan(0);

  project.write({ 'a.txt': 'a' });
  expect(await call('complete', { id: 'a', output: 'wrote it' })).toMatchObject({ isError: false });
  const { checks, task } = await call('evidence', { id: 'a' });
  expect(checks).toMatchObject(
    ['build', 'test', 'lint', 'anti-tamper'].map((check) => ({ check, status: 'passed', tree: task.tree })),
  );

  expect((await call('block', { id: 'b', reason: ' ' })).isError).toBe(true);
  await call('block', { id: 'b', reason: 'two ports' });
  await call('fail', { id: 'c', reason: 'too hard' });
  const expected = { a: 'DONE', b: 'PARKED', c: 'FAILED' };
  expect(statusesOf(await call('status'))).toEqual(expected);
  expect(statusesOf(await project.json('execute', '--status'))).toEqual(expected);
  expect((await call('next')).text).toMatch(/No task is ready.*two ports/s);
});

it('ends the gate and itself when the editor goes away, and decides nothing', async () => {
  const project = dagProject([{ id: 'a' }], { gates: { test: ['sh', '-c', 'echo $$ >"$OUTSIDE/pid"; sleep 600'] } });
  const { server, send } = await connect(project);
  send({ id: 9, method: 'tools/call', params: { name: 'complete', arguments: { id: 'a' } } });
  await until(() => project.exists('../pid') && project.read('../pid'));
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
  expect(isRunning(project.read('../pid'))).toBe(false);
  expect(project.events().map(({ type }) => type)).not.toContain('verdict.reached');
});

it("goes on checking past the client's limit on a call, and gives the verdict to a later one", async () => {
  const test = ['sh', '-c', 'echo >>"$OUTSIDE/runs"; until [ -e "$OUTSIDE/go" ]; do sleep 0.05; done'];
  const project = dagProject([{ id: 'a' }], { gates: { test } });
  const { call } = await connect(project, '--wait', '1');
  project.write({ 'a.txt': 'a' });
  expect(await call('complete', { id: 'a' })).toMatchObject({ status: 'CHECKING', isError: false });
  expect(await call('next')).toMatchObject({ isError: true, next: 'call `complete` for a again' });
  project.write({ '../go': '' });
  let last = await call('complete', { id: 'a' });
  while (last.status === 'CHECKING') last = await call('complete', { id: 'a' });
  expect(last.task).toMatchObject({ status: 'DONE', attempts: 1 });
});
