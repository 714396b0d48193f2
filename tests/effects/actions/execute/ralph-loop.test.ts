import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createProject, dagProject, isRunning, until } from '../../../support/project.js';

const sh = (script: string) => ['sh', '-c', script];
const one = [{ id: 'a' }];

it('runs build, test and lint in order, and stops at the first failure', async () => {
  const trace = (name: string, code = 0) => sh(`echo ${name} >> $OUTSIDE/trace; exit ${code}`);
  const project = dagProject([{ id: 'a', proof: 'echo proof >> $OUTSIDE/trace' }], {
    gates: { build: trace('build'), test: trace('test', 3), lint: trace('lint') },
  });
  const result = await project.json('execute', '--complete', 'a', '--no-verify');
  expect(result).toMatchObject({ code: 1, task: { status: 'FAILED', failure: { check: 'test', exitCode: 3 } } });
  // A failed test gate is run once more from clean, in case it is a flake.
  expect(project.read('../trace')).toBe('build\ntest\nbuild\ntest\n');
});

it('gives a gate its arguments without a shell, and a proof to bash', async () => {
  const project = dagProject([{ id: 'a', proof: ['[[ -n $BASH_VERSION ]]'] }], {
    gates: { build: ['echo', '$(touch pwned); *'] },
  });
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
  expect(project.exists('pwned')).toBe(false);
});

it.each(['SIGKILL', 'SIGSEGV'])('fails a gate that dies of %s, naming it', async (signal) => {
  const project = dagProject(one, { gates: { test: sh(`ulimit -c 0; kill -${signal.slice(3)} $$`) } });
  const { code, task } = await project.json('execute', '--complete', 'a');
  expect([code, task.status]).toEqual([1, 'FAILED']);
  expect(task.failure.summary).toContain(signal);
});

it('ends a gate that times out with 124, and leaves no process behind', async () => {
  const stubborn = `trap 'exit 0' TERM; sh -c 'trap "" TERM; echo $$ > $OUTSIDE/pid; while :; do sleep 1; done' & wait`;
  const project = dagProject(one, { gateTimeoutSeconds: 1, gates: { test: sh(stubborn) } });
  const { code, task } = await project.json('execute', '--complete', 'a');
  expect([code, task.failure.exitCode]).toEqual([1, 124]);
  expect(task.failure.output).toContain('[Ralph Loop] timed out');
  await until(() => !isRunning(project.read('../pid')));
});

it('shows the end of 50 MB of output, keeps all of it, and needs no heap for it', async () => {
  const project = dagProject(one, {
    gates: { test: sh('yes 0123456789 | head -c 50000000; echo THE-ERROR >&2; exit 1') },
  });
  const { stdout } = await project.start(['execute', '--complete', 'a', '--json'], {
    env: { NODE_OPTIONS: '--max-old-space-size=48' },
  });
  const { output, log } = JSON.parse(stdout).task.failure;
  expect(output).toHaveLength(4000);
  expect(output.endsWith('THE-ERROR')).toBe(true);
  expect(statSync(join(project.runDir(), 'blobs', log.slice(7))).size).toBe(50_000_010);
});

it('never passes for a missing tool, and uses no attempt', async () => {
  const project = dagProject(one, { gates: { lint: ['no-such-linter'] } });
  const result = await project.alembic('execute', '--complete', 'a');
  expect(result.code).toBe(1);
  expect(result.stderr).toMatch(/no-such-linter was not found.*\nhint: install/);
  expect((await project.json('status')).tasks).toMatchObject([{ status: 'PENDING', attempts: 0 }]);
});

it('voids a check whose source changed under it, but not one that left a log', async () => {
  const project = dagProject(
    one,
    {
      gates: {
        test: sh('cd $OUTSIDE/project; date +%N >> gate.log; [ -e ../once ] || echo // >> a.js; touch ../once'),
      },
    },
    { 'a.js': '' },
  );
  const first = await project.alembic('execute', '--complete', 'a');
  expect([first.code, first.stderr]).toEqual([1, expect.stringContaining('voids the check: a.js')]);
  expect(await project.json('execute', '--complete', 'a')).toMatchObject({ code: 0, task: { attempts: 1 } });
});

it("prefers the project's venv", async () => {
  const tool = '#!/bin/sh\necho "$(basename $0) $1" >> $OUTSIDE/trace\n';
  const project = createProject({
    'dare.config.json': { structure: 'backend', backend: 'python-fastapi', frontend: null },
    'DARE/dare-dag.yaml': { tasks: one },
    '.gitignore': '.venv\n',
    '.venv/bin/python': tool,
    '.venv/bin/pytest': tool,
    '.venv/bin/ruff': tool,
  });
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
  expect(project.read('../trace')).toContain('python -m\npytest -q\nruff check\n');
});

it("keeps a gate's escape codes from the terminal", async () => {
  const project = dagProject([{ id: 'a', title: '\x1b]0;owned\x07 | <b>' }], {
    gates: { test: sh('printf "\\033[2Jred\\b"; exit 1') },
  });
  const shown =
    (await project.alembic('execute', '--complete', 'a')).output + (await project.alembic('execute')).output;
  expect([...shown].filter((char) => char < ' ' && char !== '\n')).toEqual([]);
  expect(project.read('.canvas.md')).toContain('\\| &lt;b&gt; |');
});
