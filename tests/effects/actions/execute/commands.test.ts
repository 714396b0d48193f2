import { expect, it } from 'vitest';
import { createProject, dagProject, GREEN_GATES, statusesOf, until, withAgent } from '../../../support/project.js';

const chain = [{ id: 'a' }, { id: 'b', depends_on: ['a'] }, { id: 'c', depends_on: ['b'] }];
const noBad = { gates: { test: ['sh', '-c', '! grep -H bad *.txt'] } };

it('shows the status and writes the canvas without starting a run', async () => {
  const project = dagProject(chain);
  expect(await project.json('execute')).toMatchObject({
    code: 0,
    run: { id: null },
    tasks: [{ id: 'a', status: 'PENDING' }, {}, {}],
  });
  expect(project.read('.canvas.md')).toContain('Progress: 0/3');
  expect(project.exists('.alembic')).toBe(false);
});

it('carries the spec, the upstream context and the last failure in a prompt', async () => {
  const tasks = [
    { id: 'a', title: 'First' },
    { id: 'b', depends_on: 'a', spec_file: 'b.md' },
  ];
  const project = dagProject(tasks, noBad, { 'b.md': '\ufeffThe spec of b\r\n', 'ok.txt': '' });
  await project.alembic(
    'execute',
    '--complete',
    'a',
    '--output',
    `${'x'.repeat(3000)} made the schema`,
    '--tokens',
    '12',
    '--duration',
    '1500',
  );
  project.write({ 'b.txt': 'bad' });
  await project.alembic('execute', '--complete', 'b');
  await project.alembic('execute', '--reset', 'b');
  const [{ id, prompt }] = (await project.json('execute', '--next')).tasks;
  expect(id).toBe('b');
  expect(prompt).toContain('\nThe spec of b\n');
  expect(prompt).toMatch(/## Upstream context\n\n### From parent: a — First\n\n…x{1983} made the schema\n/);
  expect(prompt).toContain('b.txt:bad');
  expect(project.read('.canvas.md')).toContain('| a | First | ✅ DONE | 1.5s | 12 |');
});

it('refuses what cannot be, with exit 2 and no event', async () => {
  const project = dagProject(chain);
  expect((await project.alembic('execute', '--complete', 'b')).code).toBe(2);
  expect(project.runIds()).toEqual([]);
  await project.alembic('execute', '--complete', 'a');
  const before = project.events();
  const refused = [
    ['--complete', 'c'],
    ['--fail', 'a'],
    ['--complete', 'a'],
    ['--reset', 'bb'],
    ['--complete', 'b', '--tokens', 'many'],
    ['--complete', 'b', '--best-of', '9'],
  ];
  for (const args of refused) {
    const { code, stderr } = await project.alembic('execute', ...args);
    expect([args, code, stderr]).toEqual([args, 2, expect.stringMatching(/^error: .+\nhint: .+$/)]);
  }
  expect(project.events()).toEqual(before);
});

it('records 16 processes that complete or fail 16 tasks at once', async () => {
  const ids = Array.from({ length: 16 }, (_, index) => `t${index}`);
  const project = dagProject(ids.map((id) => ({ id })));
  project.write({ 'work.txt': 'all of it' });
  const results = await Promise.all(
    ids.map((id, index) => project.alembic('execute', index % 4 === 0 ? '--fail' : '--complete', id)),
  );
  expect(results.map(({ code, stderr }) => code || stderr)).toEqual(ids.map(() => ''));
  expect(project.runIds()).toHaveLength(1);
  expect(Object.values(statusesOf(await project.json('status')))).toEqual(
    ids.map((_, index) => (index % 4 === 0 ? 'FAILED' : 'DONE')),
  );
  expect(project.events().map((event) => event.seq)).toEqual(project.events().map((_, index) => index + 1));
});

it('runs the children of a failed parent once it is reset and completed', async () => {
  const project = dagProject(chain);
  expect(statusesOf(await project.json('execute', '--fail', 'a', '--reason', 'API down'))).toEqual({
    a: 'FAILED',
    b: 'SKIPPED',
    c: 'SKIPPED',
  });
  expect((await project.alembic('execute', '--next')).stdout).toMatch(
    /^No task is ready: 0 of 3.*\n {2}a is FAILED: API down/,
  );
  await project.alembic('execute', '--reset', 'a');
  await project.alembic('execute', '--complete', 'a');
  expect((await project.json('execute', '--next', '--parallel-hint')).tasks).toMatchObject([{ id: 'b' }]);
  expect(statusesOf(await project.json('execute', '--status'))).toEqual({ a: 'DONE', b: 'RUNNING', c: 'PENDING' });
});

it('redraws once for one change', async () => {
  const project = dagProject(chain);
  await project.alembic('execute', '--next');
  const watcher = project.start(['execute', '--watch']);
  let seen = '';
  watcher.stdout.on('data', (chunk) => {
    seen += chunk;
  });
  await until(() => seen.includes('0 of 3'));
  await project.alembic('execute', '--complete', 'a');
  await until(() => seen.includes('1 of 3'));
  await project.alembic('execute', '--fail', 'b');
  await until(() => seen.includes('1 FAILED'));
  watcher.kill('SIGINT');
  expect((await watcher).exitCode).toBe(130);
  expect(seen.match(/^TASK/gm)).toHaveLength(3);
});

it('adopts new tasks, reports other edits, and applies them only with amend', async () => {
  const project = dagProject([{ id: 'a' }, { id: 'gone' }], { gates: { test: ['false'] } });
  await project.alembic('execute', '--next');
  project.write({
    'alembic.config.json': { gates: GREEN_GATES },
    'alembic.dag.yaml': {
      tasks: [
        { id: 'a', subtask_prompt: 'other' },
        { id: 'new', subtask_prompt: 'x' },
      ],
    },
  });
  const held = await project.json('execute', '--complete', 'a');
  expect(statusesOf(held)).toEqual({ a: 'FAILED', gone: 'PENDING', new: 'PENDING' });
  expect(held.stderr).toMatch(/alembic amend.*\n.*config.json: changed test\n.*changed task a\n.*removed task gone/);

  expect(statusesOf(await project.json('amend', '--reason', 'agreed'))).toEqual({ a: 'PENDING', new: 'PENDING' });
  expect(await project.json('execute', '--complete', 'a')).toMatchObject({ code: 0, stderr: '' });
  expect(project.events().find((event) => event.type === 'scope.amended').data.reason).toBe('agreed');
  expect((await project.alembic('amend')).stdout).toContain('nothing to amend');
});

it('parks a blocked task until a person approves it', async () => {
  const project = dagProject(chain);
  await project.alembic('execute', '--block', 'a', '--reason', 'needs a key');
  expect((await project.json('status')).approvals).toEqual([{ id: 'a', kind: 'blocked', reason: 'needs a key' }]);
  for (const flag of ['--complete', '--reset', '--fail'])
    expect((await project.alembic('execute', flag, 'a')).code).toBe(2);
  await project.alembic('approve', 'latest', '--task-id', 'a', '--reason', 'use the test key');
  expect((await project.alembic('execute', '--next')).stdout).toContain('use the test key');
});

it('prints each verdict, and parks at the cap', async () => {
  const project = dagProject(chain, {
    gates: { test: ['false'] },
    verification: { loop: { maxAttempts: 4, saturationWindow: 2 } },
  });
  const verdicts = [];
  for (const policy of ['decay', 'decay', 'fixed', 'decay']) {
    const { code, stdout } = await project.alembic('execute', '--complete', 'a', '--verdict-json', '--policy', policy);
    const { action, saturated, failureSignature } = JSON.parse(stdout.split('\n').at(-1) ?? '');
    expect(failureSignature).toMatch(/^[0-9a-f]{8}$/);
    verdicts.push([code, action, saturated]);
  }
  expect(verdicts).toEqual([
    [1, 'CONTINUE', false],
    [1, 'FRESH_START', true],
    [1, 'CONTINUE', true],
    [7, 'ESCALATE', true],
  ]);
});

it("opens a DARE project as it is, and leaves the user's branch and index alone", async () => {
  const project = createProject({
    'dare.config.json': {
      name: 'shop',
      structure: 'mcp-server',
      graphrag: {},
      agent: { provider: 'cursor' },
      gates: GREEN_GATES,
    },
    'DARE/dare-dag.yaml':
      'tasks:\n  t1:\n    id: t1\n    status: DONE\n  t2:\n    depends_on: [t1]\n    complexity: MEDIUM\n    spec_file: EXECUTION/t2.md\n',
    'DARE/EXECUTION/t2.md': 'Spec two',
    '.dare/state.json': {
      version: 1,
      tasks: { t1: { status: 'DONE', output: 'from DARE', duration: 5 }, other: { status: 'DONE' } },
    },
  });
  expect((await project.json('execute', '--next')).tasks[0].prompt).toMatch(/Spec two[\s\S]*from DARE/);
  project.write({ 'staged.txt': '1', 'loose.txt': '2' });
  project.git('add', 'staged.txt');
  const before = [project.git('for-each-ref', 'refs/heads'), project.git('status', '--porcelain')];
  const { run, tasks } = await project.json('execute', '--complete', 't2');
  expect(tasks).toMatchObject([{ status: 'DONE', unverified: 'imported' }, { status: 'DONE' }]);
  expect(project.git('diff', '--name-only', 'HEAD', run.branch).split('\n')).toEqual(['loose.txt', 'staged.txt']);
  expect([project.git('for-each-ref', 'refs/heads'), project.git('status', '--porcelain')]).toEqual(before);
  expect(project.read('DARE/.canvas.md')).toContain('DONE (unverified: imported)');
});

it('gives each DAG file its own run, also before the first commit', async () => {
  const project = dagProject(
    chain,
    {},
    { 'other.yaml': { tasks: [{ id: 'a', subtask_prompt: 'x' }] } },
    { commit: false },
  );
  expect((await project.json('execute', '--dag', 'other.yaml', '--complete', 'a')).run.status).toBe('DONE');
  expect((await project.json('execute', '--next')).tasks).toMatchObject([{ id: 'a' }]);
  expect((await project.json('runs')).runs.map((run: { done: number }) => run.done)).toEqual([0, 1]);
});

it('offers worktrees for best-of-N, then promotes the winner', async () => {
  const project = dagProject(chain, noBad, { 'a.txt': '' });
  const { code, worktrees } = await project.json('execute', '--complete', 'a', '--best-of', '2');
  expect([code, worktrees.length]).toEqual([7, 2]);
  project.write({ [`${worktrees[0]}/a.txt`]: 'bad\n', [`${worktrees[1]}/a.txt`]: 'good\n' });
  expect((await project.alembic('execute', '--complete', 'a', '--best-of', '2')).code).toBe(0);
  expect(project.read('a.txt')).toBe('good\n');
  expect(project.read('.alembic/winner.patch')).toContain('+good');
  expect(project.exists(worktrees[0])).toBe(false);
});

it('has a configured agent make the candidates, and says when none is viable', async () => {
  const project = dagProject(
    chain,
    { ...noBad, ...withAgent('[ $ALEMBIC_ATTEMPT$ALEMBIC_CANDIDATE = 22 ] && echo fine > a.txt || echo bad > a.txt') },
    { 'a.txt': '' },
  );
  const none = await project.alembic('execute', '--complete', 'a', '--best-of', '2', '--prerank');
  expect([none.code, none.stdout, project.read('a.txt')]).toEqual([
    1,
    expect.stringContaining('NoViableCandidate'),
    '',
  ]);
  expect((await project.alembic('execute', '--complete', 'a', '--best-of', '2')).code).toBe(0);
  expect(project.read('a.txt')).toBe('fine\n');
});
