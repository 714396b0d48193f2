import { expect, it } from 'vitest';
import { dagProject, withAgent } from '../../support/project.js';

it('says that the base is being checked, and calls each named check by its name', async () => {
  const project = dagProject([{ id: 'a' }], { ...withAgent('echo x > a.txt'), checks: { types: ['true'] } });
  const { output } = await project.alembic('run', '--yes');
  expect(output.match(/^base check: the gates run/gm)).toHaveLength(1);
  expect(output).toContain('[a] build ok, test ok, lint ok, types ok');
});
