import { execa } from 'execa';
import { expect, it, onTestFinished } from 'vitest';
import { CLI, createProject, dagProject, statusesOf } from '../../support/project.js';
import { type ModelReply, startRig } from './rig.js';

it('the real Claude Code completes a task through `alembic mcp`, after a gate has sent it back', async () => {
  const tool = (name: string, input = {}): ModelReply => ({ call: { name: `mcp__alembic__${name}`, input } });
  const steps = [
    tool('next'),
    tool('complete', { id: 'a' }),
    { write: 'a.txt', content: 'a\n' },
    tool('complete', { id: 'a', output: 'Wrote it.' }),
  ];
  const rig = await startRig('claude', ({ results }) => steps[results.length] ?? { say: 'Finished.' });
  onTestFinished(() => rig.stop());
  const project = dagProject([{ id: 'a', subtask_prompt: 'Write a.txt.' }], {
    gates: { test: ['cat', 'a.txt'] },
  });

  const servers = JSON.stringify({ mcpServers: { alembic: { command: 'node', args: [CLI, 'mcp'] } } });
  const args = ['-p', '--mcp-config', servers, '--allowedTools', 'mcp__alembic', '--permission-mode', 'acceptEdits'];
  await execa('claude', args, { cwd: project.root, env: rig.env, extendEnv: false, input: 'Do the next task.' });

  const [prompt, refusal, , acceptance] = rig.requests.at(-1)?.results ?? [];
  expect(prompt).toContain('Write a.txt.');
  expect(refusal).toContain('No such file');
  expect(acceptance).toContain('DONE');
  expect(statusesOf(await project.json('execute', '--status'))).toEqual({ a: 'DONE' });
});

it('the config that `init` writes passes `doctor`, and lets the real Claude Code run the tests', async () => {
  const steps = [{ shell: 'npm test -- quickly' }, { write: 'OVERVIEW.md', content: 'A project.\n' }];
  const rig = await startRig('claude', ({ prompt, results }) => {
    if (prompt.includes('# How to examine')) return { answer: { verdict: 'accept' } };
    return prompt.includes('OVERVIEW.md') ? (steps[results.length] ?? { say: 'Written.' }) : { say: 'OK' };
  });
  onTestFinished(() => rig.stop());
  const project = createProject({ 'package.json': { scripts: { test: 'echo $((6 * 7)) tests' } } });
  const alembic = (...args: string[]) => project.start(args, { env: rig.env });

  await alembic('init');
  project.commit();
  expect(await alembic('doctor', '--call-agents')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('claude answers'),
  });
  const { exitCode, stdout } = await alembic('run', '--yes');
  expect(exitCode, stdout).toBe(0);
  expect(rig.requests.find(({ results }) => results.length === steps.length)?.results[0]).toContain('42 tests');
});
