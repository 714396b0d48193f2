import { expect, it } from 'vitest';
import { dagProject, withAgent } from '../../support/project.js';

const TASKS = [{ id: 'a', tier: 'T4' }];
const BUILDS = withAgent('echo x > a.txt');

it('gives notify the status when a run needs a person and when it ends, once each', async () => {
  const project = dagProject(TASKS, { ...BUILDS, notify: ['sh', '-c', 'cat >> "$OUTSIDE/told"'] });
  await project.alembic('run', '--yes');
  await project.alembic('run', '--resume', 'latest');
  await project.alembic('approve', 'latest', '--task-id', 'a');
  await project.alembic('run', '--resume', 'latest');
  const told = project
    .read('../told')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(told.map(({ run }) => run.status)).toEqual(['WAITING', 'DONE']);
  expect(await project.json('status')).toMatchObject(told[1]);
});

it('only warns when notify fails', async () => {
  const project = dagProject([{ id: 'a' }], { ...BUILDS, notify: ['./no-such-program'] });
  expect(await project.json('run', '--yes')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('warning: notify failed'),
  });
});
