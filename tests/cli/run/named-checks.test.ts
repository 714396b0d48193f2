import { expect, it } from 'vitest';
import { dagProject, withAgent } from '../../support/project.js';

it('calls each named check by its name while a run goes on', async () => {
  const project = dagProject([{ id: 'a' }], { ...withAgent('echo x > a.txt'), checks: { types: ['true'] } });
  expect((await project.alembic('run', '--yes')).output).toContain('[a] build ok, test ok, lint ok, types ok');
});
