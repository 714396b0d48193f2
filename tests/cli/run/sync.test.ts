import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProject, dagProject, GREEN_GATES, statusesOf, withAgent } from '../../support/project.js';

const test = (name: string) =>
  `const assert = require('node:assert');\nconst test = require('node:test');\ntest('${name}', () => assert.equal(require('./m').${name}, 1));\n`;
const NODE = { gates: { test: ['node', '--test'] } };

it('merges a base that moved during the run, and charges nothing of it to a task', async () => {
  const tasks = [{ id: 'a' }, { id: 'b', depends_on: ['a'], tier: 'T4' }];
  const files = { 'm.js': 'exports.one = exports.two = 1;\n', 'one.test.js': test('one'), 'two.test.js': test('two') };
  const project = dagProject(tasks, { ...NODE, ...withAgent('echo x > $ALEMBIC_TASK_ID.txt') }, files);
  await project.alembic('run', '--yes');
  project.commit({ 'two.test.js': null, 'big.bin': 'x'.repeat(6_000_000) });
  expect((await project.alembic('status')).stdout).toContain('main has moved: it has 1 commit');

  await project.alembic('approve', 'latest', '--task-id', 'b');
  const report = await project.json('run', '--resume', 'latest');
  expect([statusesOf(report), report.spend.calls, report.baseMoved]).toEqual([
    { a: 'DONE', b: 'DONE', 'sync-1': 'DONE' },
    2,
    undefined,
  ]);
  expect(project.git('rev-parse', `${report.run.branch}^2`)).toBe(project.git('rev-parse', 'main'));

  const bundle = join(project.outside, 'run.tgz');
  await project.alembic('export', 'latest', '--out', bundle);
  expect(await project.json('audit', bundle, '--rerun', '--yes')).toMatchObject({ code: 0, faults: [] });
  project.git('merge', '--ff-only', report.run.branch);
  project.commit({ 'later.txt': 'x' });
  expect((await project.alembic('sync', 'latest')).stdout).toContain('main already holds all of');
});

it('has an agent resolve a conflict in a finished run, and then rework a task', async () => {
  const script = `case $ALEMBIC_TASK_ID.$ALEMBIC_ATTEMPT in
    a.1) echo ours > notes.txt;;
    sync-1.1) echo unresolved;;
    sync-1.2) echo both > notes.txt;;
    a.2) grep -o 'say please' > polite.txt;;
  esac`;
  const project = dagProject([{ id: 'a' }], withAgent(script), { 'notes.txt': 'old\n' });
  const { run } = await project.json('run', '--yes');
  project.commit({ 'notes.txt': 'theirs\n' });
  expect((await project.alembic('status')).stdout).toContain(`next: alembic sync ${run.id}`);
  expect((await project.alembic('sync', 'latest', '--onto', 'nowhere')).stderr).toContain(
    'there is no commit "nowhere"',
  );

  const synced = await project.json('sync', 'latest');
  expect([synced.code, synced.tasks[1].attempts, project.git('show', `${run.branch}:notes.txt`)]).toEqual([
    0,
    2,
    'both',
  ]);
  await project.alembic('rework', 'latest', '--task-id', 'a', '--reason', 'say please');
  expect((await project.json('run', '--resume', 'latest')).run.status).toBe('DONE');
  expect(project.git('show', `${run.branch}:polite.txt`)).toBe('say please');
  expect((await project.json('audit', 'latest')).faults).toEqual([]);
});

it('charges no task in place with what a pull brought', async () => {
  const project = dagProject([{ id: 'a' }], { review: { onComplete: true } });
  const theirs = join(project.outside, 'theirs');
  project.git('clone', '-q', '.', theirs);
  await project.alembic('execute', '--next');
  project.write({ '../theirs/stub.js': "export function f() {\n  throw new Error('not implemented'); // TODO\n}\n" });
  project.git('-C', theirs, 'add', '-A');
  project.git('-C', theirs, 'commit', '-qm', 'a stub');
  project.git('pull', '-q', theirs, 'main');
  project.write({ 'a.txt': 'mine\n' });
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
  expect(project.events().find(({ type }) => type === 'work.submitted').data.work.files).toEqual(['a.txt']);
  expect((await project.json('audit', 'latest')).faults).toEqual([]);
});

describe('what fails on the moved base', () => {
  const vars = ['sh', '-c', '! grep -Hn "^var" m.js old.js'];
  const config = { ...NODE, checks: { vars }, verification: { loop: { maxAttempts: 1 } } };
  const files = { 'm.js': 'exports.one = 1;\n', 'old.js': '', 'one.test.js': test('one') };

  it('is a doubt, which holds for later work and for the clean check once it is settled', async () => {
    const project = dagProject([{ id: 'a' }], { ...config, ...withAgent('echo $ALEMBIC_ATTEMPT > a.txt') }, files);
    await project.alembic('run', '--yes');
    project.commit({ 'two.test.js': test('two'), 'old.js': 'var a;\n' });
    const asked = await project.json('sync', 'latest');
    expect([asked.code, asked.spend.calls]).toEqual([7, 1]);
    expect(asked.stderr).toContain('already fails on the base: two.test.js > two');

    await project.alembic('approve', 'latest', '--task-id', 'sync-1');
    expect((await project.alembic('run', '--resume', 'latest')).code).toBe(0);
    await project.alembic('rework', 'latest', '--task-id', 'a', '--reason', 'again');
    const report = await project.json('run', '--resume', 'latest');
    expect([report.run.status, report.spend.calls]).toEqual(['DONE', 2]);
    expect((await project.json('audit', 'latest')).faults).toEqual([]);
  });

  it('is not excused if the run had mended it', async () => {
    const agent = withAgent('[ $ALEMBIC_TASK_ID != a ] || echo "exports.two = require(\\"./n\\");" >> m.js');
    const red = { ...files, 'n.js': 'module.exports = 1;\n', 'two.test.js': test('two') };
    const project = dagProject([{ id: 'a' }], { ...config, ...agent, knownFailures: true }, red);
    expect((await project.alembic('run', '--yes')).code).toBe(0);
    project.commit({ 'n.js': 'module.exports = 2;\n' });
    expect(statusesOf(await project.json('sync', 'latest'))).toEqual({ a: 'DONE', 'sync-1': 'PARKED' });
  });
});

it.each([
  ['keeps the tests of both sides', "sed -i.bak '/^[<|=>]/d' m.test.js; rm m.test.js.bak", 'DONE', undefined],
  ["drops the base's test", 'git checkout HEAD^1 -- m.test.js', 'PARKED', /"three"/],
  ["drops the run's test", 'git checkout HEAD^2 -- m.test.js', 'PARKED', /"two"/],
])(
  'holds a merge with a conflict in a test file to both sides, where the agent %s',
  async (_, resolve, status, why) => {
    const added = (name: string) => `${test(name).split('\n')[2]}\n`;
    const script = `if [ $ALEMBIC_TASK_ID = a ]; then cat "$OUTSIDE/two" >> m.test.js; else ${resolve}; fi`;
    const files = { 'm.js': 'exports.one = exports.two = exports.three = 1;\n', 'm.test.js': test('one') };
    const project = dagProject([{ id: 'a' }], { ...NODE, ...withAgent(script) }, { ...files, '../two': added('two') });
    await project.alembic('run', '--yes');
    project.commit({ 'm.test.js': test('one') + added('three') });
    const { tasks } = await project.json('sync', 'latest');
    expect([tasks[1].status, tasks[1].reason]).toEqual([status, why && expect.stringMatching(why)]);
    expect((await project.json('audit', 'latest')).faults).toEqual([]);
  },
);

it('asks about a conflict that git cannot mark and the agent leaves alone', async () => {
  const script = `[ $ALEMBIC_TASK_ID != a ] || { printf '\\0run' > logo.bin; echo more >> old.txt; }`;
  const project = dagProject([{ id: 'a' }], withAgent(script), { 'logo.bin': '\0', 'old.txt': 'old\n' });
  await project.json('run', '--yes');
  project.commit({ 'logo.bin': '\0main', 'old.txt': null });
  expect(statusesOf(await project.json('sync', 'latest'))).toEqual({ a: 'DONE', 'sync-1': 'PARKED' });
  const { runs } = project.events().findLast(({ type }) => type === 'checks.finished').data;
  expect(runs[0].result.findings).toMatchObject([
    { rule: 'conflict-unresolved', file: 'logo.bin' },
    { rule: 'conflict-unresolved', file: 'old.txt' },
  ]);
});

it("names a conflict's files from the folder of a project that is not at the top", async () => {
  const config = { gates: GREEN_GATES, ...withAgent('echo $ALEMBIC_TASK_ID > notes.txt') };
  const files = { 'app/alembic.config.json': config, 'app/alembic.dag.yaml': { tasks: [{ id: 'a', prompt: 'Do.' }] } };
  const project = createProject({ ...files, 'app/notes.txt': 'old\n' });
  const inApp = (...args: string[]) => project.start(args, { cwd: 'app' });
  await inApp('run', '--yes');
  project.commit({ 'app/notes.txt': 'theirs\n' });
  expect((await inApp('sync', 'latest')).exitCode).toBe(0);
  expect((await inApp('log', 'latest')).stdout).toContain('conflicts in notes.txt');
});
