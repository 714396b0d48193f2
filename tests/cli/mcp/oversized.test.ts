import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { LIMITS } from '../../../src/core/base/limits.js';
import { CLI, dagProject, until } from '../../support/project.js';

it('answers an oversized request with an error, wherever its id is, and goes on serving', async () => {
  const project = dagProject([{ id: 'a' }]);
  const server = spawn(process.execPath, [CLI, 'mcp'], { cwd: project.root, env: project.env });
  onTestFinished(() => void server.kill());
  const heard: { id: unknown; error?: { message: string } }[] = [];
  createInterface({ input: server.stdout }).on('line', (line) => heard.push(JSON.parse(line)));

  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const params = { name: 'complete', arguments: { output: 'x'.repeat(LIMITS.mcpRequestBytes), id: 'a' } };
  const requests = [
    { jsonrpc: '2.0', id: 1, method: 'initialize', params: hello },
    { jsonrpc: '2.0', id: 2, method: 'tools/call', params },
    { method: 'tools/call', params, jsonrpc: '2.0', id: 'three' },
    { jsonrpc: '2.0', method: 'tools/call', params },
    { jsonrpc: '2.0', id: 4, method: 'ping' },
  ];
  server.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(''));
  await until(() => heard.length === requests.length);
  const tooLarge = expect.stringContaining('at most 10 MiB');
  expect(Object.fromEntries(heard.map(({ id, error }) => [id, error?.message ?? 'ok']))).toEqual({
    1: 'ok',
    2: tooLarge,
    three: tooLarge,
    null: tooLarge,
    4: 'ok',
  });

  server.kill('SIGTERM');
  await once(server, 'exit');
});
