import { expect, it } from 'vitest';
import { failIfProvedOnRewritten, failIfRewritten } from '../../src/core/checks/drift.js';
import { dagProject, withAgent } from '../support/project.js';

it('lands nothing that passed only as a gate rewrote it, and tells the agent what to keep', async () => {
  const agent = 'if grep -q "rewrote app.js"; then echo tidy; else echo messy; fi > app.js';
  const project = dagProject(
    [{ id: 'a' }],
    { ...withAgent(agent), gates: { lint: ['sh', '-c', 'touch old.js; sed -i s/messy/tidy/ app.js'] } },
    { 'old.js': 'tidy\n' },
  );
  const { run, tasks } = await project.json('run', '--yes');
  expect(tasks).toMatchObject([{ status: 'DONE', attempts: 2 }]);
  expect(project.git('show', `${run.branch}:app.js`)).toBe('tidy');
});

it('minds rewritten source and tests, but not lock files, build output or type declarations', () => {
  expect(failIfRewritten(['package-lock.json', 'dist/app.js', 'next-env.d.ts', 'types.d.mts'])).toBeUndefined();
  expect(failIfRewritten(['src/app.ts', 'README.md', 'tests/test_app.py'])).toEqual({
    status: 'failed',
    summary: 'build, test or lint rewrote src/app.ts, tests/test_app.py, so what passed is not what would land',
    output: 'Run those commands yourself, and keep what they change.',
  });
});

it("does not let one task's proof mend the file that another's reads on the final tree", async () => {
  const agent = 'case $ALEMBIC_TASK_ID in later) echo BROKEN > schema.json;; *) touch $ALEMBIC_TASK_ID;; esac';
  const tasks = [
    { id: 'make', proof: 'echo v1 > schema.json' },
    { id: 'use', proof: 'grep -q v1 schema.json' },
    { id: 'later', depends_on: ['make', 'use'] },
  ];
  const report = await dagProject(tasks, withAgent(agent), { 'schema.json': 'v1\n' }).json('run', '--yes');
  const failure = { summary: expect.stringContaining('rewrote schema.json') };
  expect(report).toMatchObject({ code: 7, tasks: [{}, {}, { status: 'PARKED', failure }] });
  expect(failIfProvedOnRewritten(['Cargo.lock', 'pnpm-lock.yaml', 'go.sum', 'dist/a.js'])).toBeUndefined();
});
