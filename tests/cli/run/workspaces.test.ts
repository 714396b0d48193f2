import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createProject, dagProject, GREEN_GATES, withAgent } from '../../support/project.js';

const WRITE = withAgent('echo $ALEMBIC_TASK_ID > $ALEMBIC_TASK_ID.txt');
const chain = [{ id: 'a' }, { id: 'b', depends_on: 'a' }, { id: 'c', depends_on: 'b' }];

it('runs a setup again only for a change to what it read, and for the clean check', async () => {
  const setup = ['sh', '-c', 'mkdir deps; cp go.sum deps/tool; basename $(dirname $PWD) >> $OUTSIDE/setups'];
  const agent = withAgent(
    'test -e deps/tool && touch $ALEMBIC_TASK_ID.txt; [ $ALEMBIC_TASK_ID = c ] && echo 2 > go.sum; true',
  );
  const project = dagProject(
    chain,
    { setup, gates: { test: ['test', '-e', 'deps/tool'] }, ...agent },
    { 'go.sum': '1' },
  );
  const { code, run } = await project.json('run', '--yes');
  expect([code, project.read('../setups')]).toEqual([0, 'checks\n'.repeat(3)]);
  expect(project.git('ls-tree', '--name-only', run.branch)).not.toContain('deps');
});

it('does not hold a failing setup against the agent, and resumes once it works', async () => {
  const project = dagProject(chain.slice(0, 1), { setup: ['sh', '-c', 'cat $OUTSIDE/registry'], ...WRITE });
  const halted = await project.json('run', '--yes');
  expect(halted).toMatchObject({
    code: 1,
    run: { status: 'HALTED', reason: expect.stringMatching(/set-up failed[\s\S]*No such file/) },
    spend: { calls: 0 },
  });
  project.write({ '../registry': 'up' });
  expect(await project.json('run', '--resume', 'latest')).toMatchObject({ code: 0, tasks: [{ attempts: 1 }] });
});

it('does hold it against an agent that broke the lock file, and lets it fix that', async () => {
  const agent = withAgent('[ $ALEMBIC_ATTEMPT = 1 ] && echo broken > go.sum || echo good > go.sum');
  const project = dagProject(
    chain.slice(0, 1),
    { setup: ['sh', '-c', '! grep broken go.sum'], ...agent },
    { 'go.sum': '1' },
  );
  expect(await project.json('run', '--yes')).toMatchObject({ code: 0, tasks: [{ attempts: 2 }] });
});

it('goes red when a workspace package is broken in the worktree only', async () => {
  const config = {
    gates: { test: ['node', '-e', 'require("lib")'] },
    verification: { loop: { maxAttempts: 1 } },
    ...withAgent('echo "throw new Error(/in the worktree/.source)" > packages/lib/index.js'),
  };
  const project = dagProject(chain.slice(0, 1), config, {
    '.gitignore': 'node_modules\n',
    'packages/lib/index.js': '',
  });
  mkdirSync(join(project.root, 'node_modules'));
  symlinkSync('../packages/lib', join(project.root, 'node_modules/lib'));
  expect((await project.json('run', '--yes')).tasks[0].failure.output).toContain('Error: in the worktree');
});

it('checks what is in the tree, not what the agent left in an ignored file or committed itself', async () => {
  const agent = withAgent(
    'echo x > built; echo $ALEMBIC_ATTEMPT > a.txt; git add -A; git commit -qm mine; git checkout -qb stray',
  );
  const config = { gates: { test: ['test', '-e', 'built'] }, verification: { loop: { maxAttempts: 1 } }, ...agent };
  const project = dagProject(chain.slice(0, 1), config, { '.gitignore': 'built\n' });
  expect((await project.json('run', '--yes')).tasks[0].failure.check).toBe('test');
  expect(project.git('branch', '--list', 'stray')).toBe('');
});

it('works on a detached HEAD with only develop, no identity, in a subfolder, with spaces and accents', async () => {
  const files = {
    'apps/é x/alembic.config.json': { gates: { ...GREEN_GATES, test: ['test', '-e', 'constructor.txt'] }, ...WRITE },
    'apps/é x/tasks.yaml': { tasks: [{ id: 'constructor', subtask_prompt: 'x' }] },
  };
  const project = createProject(files, { folder: 'Meus Projetos ação' });
  project.git('branch', '-m', 'develop');
  project.git('switch', '-q', '--detach');
  const { exitCode, stdout } = await project.start(['run', 'tasks.yaml', '--yes', '--json'], { cwd: 'apps/é x' });
  expect(exitCode).toBe(0);
  expect(project.git('show', `${JSON.parse(stdout).run.branch}:apps/é x/constructor.txt`)).toBe('constructor');
});

it.each([
  ['no commit yet', { commit: false }, WRITE, 'has no commit yet'],
  ['no repository', { git: false }, WRITE, 'is not in a git repository'],
  ['no agent', {}, {}, 'no agent is configured (alembic.config.json)'],
])('says what is needed with %s', async (_, options, config, message) => {
  const project = dagProject(chain, config, {}, options);
  const { code, stderr } = await project.alembic('run', '--yes');
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: .+\nhint: .+$/)]);
  expect(stderr).toContain(message);
  expect(project.exists('.alembic')).toBe(false);
});

it('gives an agent a 2 MB prompt whole, and is not stuck on one that never reads it', async () => {
  const agent = withAgent('[ $ALEMBIC_TASK_ID = reader ] && tr -cd § | wc -c > size.txt || touch deaf.txt');
  const prompt = '§'.repeat(1_000_000);
  const project = dagProject(
    [
      { id: 'reader', subtask_prompt: prompt },
      { id: 'deaf', subtask_prompt: prompt },
    ],
    agent,
  );
  const { code, run } = await project.json('run', '--yes');
  expect([code, Number(project.git('show', `${run.branch}:size.txt`))]).toEqual([0, 2_000_000]);
});
