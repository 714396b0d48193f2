import { expect, it } from 'vitest';
import { failIfRewritten } from '../../src/core/checks/drift.js';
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
