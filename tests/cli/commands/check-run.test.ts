import { join } from 'node:path';
import { expect, it } from 'vitest';
import { dagProject, withAgent } from '../../support/project.js';

const test = (name: string) =>
  `const assert = require('node:assert');\nconst test = require('node:test');\ntest('${name}', () => assert.equal(require('./m').${name}, 1));\n`;

it('judges a branch that was fetched from elsewhere as it judges one of its own', async () => {
  const project = dagProject([{ id: 'a' }]);
  project.git('switch', '-qc', 'theirs');
  project.commit({ 'm.js': "exports.run = () => {\n  throw new Error('not implemented');\n};\n" });
  project.git('clone', '-q', '.', '../clone');
  const { exitCode, stdout } = await project.start(['check', '--base', 'origin/main'], { cwd: '../clone' });
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/review +FAILED/)]);
});

it("honours a sound run's declarations and waivers, for the files that are as it delivered them", async () => {
  const script = `case $ALEMBIC_TASK_ID in
    declared) rm one.test.js;;
    drop) rm two.test.js;;
  esac`;
  const project = dagProject(
    [
      { id: 'declared', changesTests: ['one.test.js'] },
      { id: 'drop', depends_on: ['declared'] },
    ],
    { gates: { test: ['node', '--test'] }, ...withAgent(script) },
    {
      'm.js': 'exports.one = 1;\nexports.two = 1;\n',
      'one.test.js': test('one'),
      'two.test.js': test('two'),
      'kept.test.js': "require('./m');\n",
    },
  );
  const { run } = await project.json('run', '--yes');
  await project.alembic('approve', run.id, '--task-id', 'drop');
  await project.alembic('run', '--resume', run.id);
  const bundle = join(project.outside, 'run.tgz');
  await project.alembic('export', run.id, '--out', bundle);
  project.git('switch', '-qc', 'review', run.branch);

  const { code, honoured } = await project.json('check', '--base', 'main', '--run', bundle);
  expect([code, honoured.run]).toEqual([0, run.id]);
  expect(honoured.allowances).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ kind: 'declaration', task: 'declared', file: 'one.test.js' }),
      expect.objectContaining({ kind: 'waiver', task: 'drop', file: 'two.test.js' }),
    ]),
  );

  expect((await project.alembic('check', '--base', 'main', '--run', bundle)).stdout).not.toContain('by a person');

  project.commit({ 'one.test.js': "require('node:test')('one', () => {});\n" });
  expect((await project.json('check', '--base', 'main', '--run', run.id)).ok).toBe(false);

  const journal = join(project.runDir(run.id), 'events.jsonl');
  project.write({ [journal]: project.read(journal).replace('one.test.js', '***.test.js') });
  expect((await project.alembic('check', '--base', 'main', '--run', run.id)).code).toBe(8);
});
