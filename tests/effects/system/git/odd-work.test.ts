import { expect, it } from 'vitest';
import { dagProject, statusesOf, withAgent } from '../../../support/project.js';

it('delivers a folder in which the agent ran `git init`, and a name that is not UTF-8', async () => {
  const agent = `git init -q app; git init -q app/inner; touch app/a app/inner/b "$(printf 'caf\\351')"`;
  const project = dagProject([{ id: 'a' }], withAgent(agent));
  const { run } = await project.json('run', '--yes');
  expect(project.git('diff', '--name-only', run.base, run.branch).split('\n')).toEqual([
    'app/a',
    'app/inner/b',
    '"caf\\351"',
  ]);
});

it("leaves a repository inside the user's checkout as it is", async () => {
  const project = dagProject([{ id: 'a' }]);
  project.git('init', '-q', 'app');
  project.write({ 'app/a': '', 'a.txt': '' });
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
  expect(project.exists('app/.git/HEAD')).toBe(true);
});

it('fails a proof of several lines on any of them', async () => {
  const project = dagProject([{ id: 'a', proof: 'test -f missing.txt\ntrue\n' }]);
  expect(statusesOf(await project.json('execute', '--complete', 'a'))).toEqual({ a: 'FAILED' });
});
