import { expect, it } from 'vitest';
import { isByProduct } from '../../../src/core/analysis/drift.js';
import { dagProject, withAgent } from '../../support/project.js';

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

it('does not mind rewritten lock files or type declarations', () => {
  const spared = ['package-lock.json', 'Cargo.lock', 'pnpm-lock.yaml', 'go.sum', 'next-env.d.ts', 'types.d.mts'];
  expect([...spared, 'dist/app.js', 'README.md'].filter(isByProduct)).toEqual(spared);
});

it("does not let one task's proof fix the file that another's reads on the final tree", async () => {
  const agent = 'case $ALEMBIC_TASK_ID in later) echo BROKEN > schema.json;; *) touch $ALEMBIC_TASK_ID;; esac';
  const tasks = [
    { id: 'make', proof: 'echo v1 > schema.json' },
    { id: 'use', proof: 'grep -q v1 schema.json' },
    { id: 'later', depends_on: ['make', 'use'] },
  ];
  const report = await dagProject(tasks, withAgent(agent), { 'schema.json': 'v1\n' }).json('run', '--yes');
  const failure = { summary: expect.stringContaining('rewrote schema.json') };
  expect(report).toMatchObject({ code: 7, tasks: [{}, {}, { status: 'PARKED', failure }] });
});
