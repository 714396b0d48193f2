import { expect, it } from 'vitest';
import { createProject, GREEN_GATES, shellAgent, statusesOf, withAgent } from '../../support/project.js';
import { TASK_FILES } from '../../support/task-files.js';

const RECORD = 'echo $ALEMBIC_TASK_ID >> $OUTSIDE/calls; cat > $OUTSIDE/$ALEMBIC_TASK_ID';
const BUILD = `${RECORD}; echo x > $ALEMBIC_TASK_ID.txt`;

const projectWith = (files, script = BUILD, gates = {}) =>
  createProject({ 'alembic.config.json': { gates: { ...GREEN_GATES, ...gates }, ...withAgent(script) }, ...files });
const callsOf = (project) => project.read('../calls').trim().split('\n');

it.each(Object.entries(TASK_FILES))('runs a file of %s as it is', async (_, { path, text, ids, specs }) => {
  const [finished, ...open] = ids;
  const project = projectWith({ [path]: text, ...Object.fromEntries(specs.map((spec) => [spec, `Text of ${spec}`])) });
  const report = await project.json('run', path, '--yes');

  expect(report.code).toBe(0);
  expect(callsOf(project)).toEqual(open);
  expect(report.tasks.filter((task) => task.unverified)).toMatchObject([{ id: finished, unverified: 'imported' }]);
  for (const spec of specs) expect(project.read(`../${open[0]}`)).toContain(`Text of ${spec}`);
  expect(project.git('status', '--porcelain')).toBe('');
  expect(project.git('diff', 'HEAD', report.run.branch, '--', path)).toBe('');
});

it('checks a group after its parts, without an agent', async () => {
  const text = '- [ ] 1. Group\n  - [ ] 1.1 Build\n  - [x] 1.2 Built\n- [ ] 2. More\n';
  const project = projectWith({ 'a.md': text });
  const report = await project.json('run', 'a.md', '--yes');
  expect(statusesOf(report)).toEqual({ 1: 'DONE', 1.1: 'DONE', 1.2: 'DONE', 2: 'DONE' });
  expect(callsOf(project)).toEqual(['1.1', '2']);
});

it.each([
  ['changes nothing', 'true'],
  ['only ticks its box', `echo '- [x] See that the tests pass' > a.md`],
])('asks about a task whose agent %s, after one call', async (_, script) => {
  const project = projectWith({ 'a.md': '- [ ] See that the tests pass\n' }, `${RECORD}; ${script}`);
  const parked = await project.json('run', 'a.md', '--yes');
  expect(parked).toMatchObject({ code: 7, tasks: [{ reason: expect.stringContaining('changed nothing') }] });
  await project.alembic('approve', 'latest', '--task-id', parked.tasks[0].id);
  expect((await project.alembic('run', '--resume', 'latest')).code).toBe(0);
  expect(callsOf(project)).toHaveLength(1);
  expect((await project.alembic('audit', 'latest')).code).toBe(0);
});

it('lands a task that only checks, if the examiner agrees', async () => {
  const ruling = { verdict: 'accept', rulings: [{ doubt: 1, justified: true, why: 'it only checks' }] };
  const project = createProject({
    'a.md': '- [ ] See that the tests pass\n',
    'alembic.config.json': {
      gates: GREEN_GATES,
      agents: { default: shellAgent('true'), critic: shellAgent(`echo '${JSON.stringify(ruling)}'`) },
      verification: { examiner: { agent: 'critic' } },
    },
  });
  expect((await project.alembic('run', 'a.md', '--yes')).code).toBe(0);
  expect((await project.json('audit', 'latest')).disclosures).toContainEqual(
    expect.objectContaining({ kind: 'ruling' }),
  );
});

it("lands spec-kit's red tests, and then the code that turns them green", async () => {
  const test = `require('node:test')('adds', () => require('node:assert').equal(require('../src/add.js')(1, 2), 3));`;
  const project = projectWith(
    {
      'tasks.md': '- [ ] T001 [P] Test it in test/add.test.js\n- [ ] T002 [P] Write src/add.js\n',
      'src/add.js': 'module.exports = () => 0;\n',
      'test/old.test.js': `require('node:test')('old', () => require('node:assert').ok(require('../src/add.js')));\n`,
      '../T001.js': `${test}\n`,
      '../T002.js': 'module.exports = (a, b) => a + b;\n',
    },
    'case $ALEMBIC_TASK_ID in T001) to=test/add.test.js;; *) to=src/add.js;; esac; cp $OUTSIDE/$ALEMBIC_TASK_ID.js $to',
    { test: ['node', '--test'] },
  );
  const { code, output } = await project.alembic('run', 'tasks.md', '--yes');
  expect(code, output).toBe(0);
});

it('checks a task that an editor ticks, and does not import it', async () => {
  const project = projectWith({ 'TODO.md': '- [x] a\n- [ ] b\n- [ ] c\n' }, BUILD, { test: ['test', '-f', 'b.txt'] });
  const execute = (...args) => project.json('execute', '--dag', 'TODO.md', ...args);
  project.write({ 'TODO.md': '- [x] a\n- [x] b\n- [x] c\n' });
  expect((await execute('--complete', 'b')).code).toBe(1);
  project.write({ 'b.txt': 'x' });
  expect((await execute('--complete', 'b')).code).toBe(0);
  expect((await execute('--next')).tasks).toMatchObject([{ id: 'c' }]);
});

it('imports a file as a DAG that runs the same, and overwrites nothing', async () => {
  const { path, text, specs } = TASK_FILES.Kiro;
  const project = projectWith({ [path]: text, [specs[0]]: 'The requirements' });
  const imported = await project.json('import', path, '--out', 'plans/notes.yaml');
  expect(imported).toMatchObject({ code: 0, format: 'Kiro', tasks: 3, finished: 1 });
  expect(await project.alembic('import', path, '--out', 'plans/notes.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('exists'),
  });

  expect(await project.json('validate', 'plans/notes.yaml', '--strict')).toMatchObject({ code: 0, imported: ['1'] });
  expect((await project.alembic('run', 'plans/notes.yaml', '--yes')).code).toBe(0);
  expect(callsOf(project)).toEqual(['2', '3']);
  expect(project.read('../2')).toContain('The requirements');
  expect(project.read(path)).toBe(text);
});
