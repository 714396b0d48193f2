import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { dagProject, isRunning, statusesOf, until, withAgent } from '../../support/project.js';

const WRITE = 'echo $ALEMBIC_TASK_ID > $ALEMBIC_TASK_ID.txt';
const many = (count: number) => Array.from({ length: count }, (_, index) => ({ id: `t${index}` }));

it('delivers a branch, leaves the checkout alone, and replays to the same state', async () => {
  const project = dagProject(
    [{ id: 'a' }, { id: 'b', depends_on: ['a'] }],
    withAgent(`[ $ALEMBIC_TASK_ID = a ] || cp a.txt copy.txt; ${WRITE}`),
  );
  project.write({
    'dirty.txt': 'mine',
    'alembic.dag.yaml': `${project.read('alembic.dag.yaml')}\n# frozen all the same\n`,
  });
  const { code, stderr, ...ran } = await project.json('run', '--yes');
  expect([code, ran.run.status]).toEqual([0, 'DONE']);
  expect(stderr).toContain('starts from HEAD, without your 1 uncommitted change: dirty.txt');
  expect(stderr).toContain(`next: git merge ${ran.run.branch}`);
  expect(project.git('diff', '--name-only', 'main', ran.run.branch).split('\n')).toEqual([
    'a.txt',
    'b.txt',
    'copy.txt',
  ]);
  expect(project.git('status', '--porcelain')).toMatch(/^ ?M alembic.dag.yaml\n\?\? dirty.txt$/);

  const meta = project.read(join(project.runDir(), 'meta.json'));
  rmSync(join(project.runDir(), 'meta.json'));
  expect(await project.json('replay', ran.run.id.slice(0, 12))).toMatchObject(ran);
  expect(project.read(join(project.runDir(), 'meta.json'))).toBe(meta);
  expect(statusesOf(await project.json('replay', 'latest', '--at', '2'))).toEqual({ a: 'PENDING', b: 'PENDING' });
});

it('does not take an empty diff, or a question, for work', async () => {
  const project = dagProject(
    [{ id: 'a' }, { id: 'held', proof: 'true' }],
    withAgent('echo "Which database do you use?"'),
  );
  const { code, tasks, stderr } = await project.json('run', '--yes');
  expect(code).toBe(7);
  expect(tasks).toMatchObject([
    { status: 'PARKED', attempts: 3 },
    { status: 'DONE', notes: [expect.stringContaining('changed nothing; its proof already held')] },
  ]);
  expect(stderr).toContain('Which database do you use?');
});

it('goes on when an agent says "all done", with 16 worktrees made at once', async () => {
  const barrier = 'touch $OUTSIDE/in-$ALEMBIC_TASK_ID; until [ $(ls $OUTSIDE | grep -c in-) = 16 ]; do sleep 0.1; done';
  const project = dagProject(many(16), withAgent(`${barrier}; ${WRITE}; echo "All done! Every task is complete."`));
  const { code, run, tasks } = await project.json('run', '--yes', '--concurrency', '16');
  expect([code, new Set(tasks.map((task: { attempts: number }) => task.attempts))]).toEqual([0, new Set([1])]);
  expect(project.git('rev-list', '--count', `main..${run.branch}`)).toBe('16');
});

it('gives the second of two edits to one line back with its conflict', async () => {
  const project = dagProject(
    many(2),
    withAgent('cat > $OUTSIDE/prompt-$ALEMBIC_ATTEMPT; echo "$(grep -m1 ^start list) $ALEMBIC_TASK_ID" > list'),
    { list: 'start\n' },
  );
  const { code, run } = await project.json('run', '--yes');
  expect(code).toBe(0);
  expect(project.git('show', `${run.branch}:list`).split(' ').sort()).toEqual(['start', 't0', 't1']);
  expect(project.read('../prompt-2')).toMatch(
    /conflicts with work that landed meanwhile, in list[\s\S]*already merged/,
  );
});

it('never lands a clean merge that breaks the tests', async () => {
  const test = ['sh', '-c', '[ $(ls | grep -c port-80) -le 1 ]'];
  const agent =
    'if [ $ALEMBIC_ATTEMPT = 1 ]; then touch port-80-$ALEMBIC_TASK_ID; else mv port-80-$ALEMBIC_TASK_ID port-81; fi';
  const project = dagProject(many(2), { gates: { test }, ...withAgent(agent) });
  const { code, run, tasks } = await project.json('run', '--yes');
  expect([code, tasks.map((task: { attempts: number }) => task.attempts).sort()]).toEqual([0, [1, 2]]);
  for (const commit of project.git('rev-list', `main..${run.branch}`).split('\n')) {
    expect(project.git('ls-tree', '--name-only', commit).match(/port-80/g)).toHaveLength(1);
  }
});

it('keeps the work for CONTINUE, discards it for FRESH_START, and keeps every attempt under a ref', async () => {
  const agent =
    'echo $ALEMBIC_ATTEMPT >> log.txt; cat log.txt | xargs >> $OUTSIDE/seen; [ $ALEMBIC_ATTEMPT = 3 ] && touch ok; true';
  const config = {
    gates: { test: ['test', '-e', 'ok', '-o', '!', '-e', 'log.txt'] },
    verification: { loop: { saturationWindow: 2 } },
    ...withAgent(agent),
  };
  const project = dagProject(many(1), config);
  expect((await project.alembic('run', '--yes')).code).toBe(0);
  expect(project.read('../seen')).toBe('1\n1 2\n3\n');
  expect(project.git('for-each-ref', 'refs/alembic/work').match(/t0\/attempt-\d/g)).toEqual([
    't0/attempt-1',
    't0/attempt-2',
    't0/attempt-3',
  ]);
});

it('has the agent split a task on REPLAN, and checks the whole once the parts have landed', async () => {
  const split = JSON.stringify({
    subtasks: [
      { id: 'one', prompt: 'first' },
      { id: 'two', prompt: 'second', dependsOn: ['one'] },
    ],
  });
  const agent = `if [ $ALEMBIC_ROLE = planner ]; then echo 'Here: ${split}'; else ${WRITE}; fi`;
  const config = { verification: { loop: { saturationWindow: 1, onSaturation: 'replan' } }, ...withAgent(agent) };
  const project = dagProject([{ id: 'big', proof: 'test -e big.two.txt' }], config);
  const report = await project.json('run', '--yes');
  expect([report.code, statusesOf(report)]).toEqual([0, { big: 'DONE', 'big.one': 'DONE', 'big.two': 'DONE' }]);
});

it('parks on escalation, and goes on after approve or ends after reject', async () => {
  const config = { verification: { loop: { maxAttempts: 1 } }, ...withAgent(`grep -q "try harder" && ${WRITE}`) };
  const project = dagProject([{ id: 'a' }, { id: 'b' }, { id: 'c', depends_on: 'b' }], config);
  expect((await project.alembic('run', '--yes')).code).toBe(7);
  await project.alembic('approve', 'latest', '--task-id', 'a', '--reason', 'try harder');
  await project.alembic('reject', 'latest', '--task-id', 'b');
  const report = await project.json('replay', 'latest', '--resume');
  expect([report.code, statusesOf(report)]).toEqual([1, { a: 'DONE', b: 'FAILED', c: 'SKIPPED' }]);
});

it('stops its children on Ctrl-C, says how to resume, and resumes', async () => {
  const project = dagProject(
    many(1),
    withAgent(
      `${WRITE}; [ -e $OUTSIDE/pid ] || { sleep 300 & echo $! > $OUTSIDE/p; mv $OUTSIDE/p $OUTSIDE/pid; wait; }`,
    ),
  );
  const driver = project.start(['run', '--yes']);
  await until(() => project.exists('../pid'));
  expect((await project.alembic('run', '--resume', 'latest')).stderr).toContain('is being driven by another process');
  driver.kill('SIGINT');
  const { exitCode, stdout } = await driver;
  expect([exitCode, stdout]).toEqual([130, expect.stringContaining(`alembic run --resume ${project.runIds()[0]}`)]);
  await until(() => !isRunning(project.read('../pid')));
  expect(await project.json('run', '--resume', 'latest')).toMatchObject({ code: 0, tasks: [{ attempts: 1 }] });
});

it('writes nothing for --dry-run, or without --yes', async () => {
  const project = dagProject([{ id: 'b', depends_on: 'a', tier: 'T4' }, { id: 'a' }], withAgent(WRITE));
  expect((await project.json('run', '--dry-run')).tasks).toMatchObject([
    { id: 'a', rank: 0 },
    { id: 'b', rank: 1, parks: 'its tier is T4' },
  ]);
  expect(await project.alembic('run')).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
  expect([project.git('status', '--porcelain', '--ignored'), project.git('for-each-ref').split('\n').length]).toEqual([
    '',
    1,
  ]);
});

it('gives the same patches the same verdicts as execute does', async () => {
  const gates = {
    build: ['sh', '-c', '! grep -q syntax f'],
    test: ['sh', '-c', '! grep wrong f'],
    lint: ['sh', '-c', '! grep -q ugly f'],
  };
  const patches = ['syntax', 'wrong', 'wrong', 'wrong', 'ugly', 'unproved', 'proved it'];
  const config = {
    gates,
    verification: { loop: { maxAttempts: 9 } },
    ...withAgent('sed -n "$ALEMBIC_ATTEMPT"p $OUTSIDE/patches > f'),
  };
  const [byRun, byHand] = [0, 1].map(() =>
    dagProject([{ id: 'a', proof: 'grep -q "proved it" f' }], config, {
      f: '',
      '../patches': `${patches.join('\n')}\n`,
    }),
  );
  await byRun.alembic('run', '--yes');
  for (const patch of patches) {
    byHand.write({ f: `${patch}\n` });
    await byHand.alembic('execute', '--complete', 'a');
  }
  const [first, second] = [byRun, byHand].map((project) =>
    project
      .events()
      .flatMap(({ type, data }) =>
        type === 'verdict.reached' ? [[data.action, data.failure?.check, data.failure?.signature]] : [],
      ),
  );
  expect(first.map(([action]) => action)).toEqual([
    'CONTINUE',
    'CONTINUE',
    'CONTINUE',
    'FRESH_START',
    'CONTINUE',
    'CONTINUE',
    'DONE',
  ]);
  expect(second).toEqual(first);
});
