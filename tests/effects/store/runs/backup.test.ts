import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { dagProject, withAgent } from '../../../support/project.js';
import { WRITE } from '../../runtime/driver/support.js';

it('brings every run back after `git clean -x`, except those that were deleted on purpose', async () => {
  const project = dagProject([{ id: 'a' }], withAgent(WRITE));
  for (const _ of [1, 2, 3]) await project.alembic('run', '--yes');
  const [cleaned, deleted, kept] = project.runIds();
  rmSync(join(project.root, '.alembic/runs', deleted), { recursive: true });
  expect((await project.alembic('clean', '--run', cleaned)).code).toBe(0);

  for (const flags of ['-fdxq', '-fdXq']) {
    project.git('clean', flags);
    expect(project.exists('.alembic')).toBe(false);
    expect((await project.alembic('audit', kept)).code).toBe(0);
    expect(project.runIds()).toEqual([kept]);
    expect(project.git('status', '--porcelain')).toBe('');
  }
});

it('keeps the progress of `execute` through `git clean -x`', async () => {
  const project = dagProject([{ id: 'a' }, { id: 'b', depends_on: ['a'] }]);
  project.write({ 'a.txt': 'a' });
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
  project.commit({ 'a.txt': 'a' });
  project.git('clean', '-fdxq');
  project.write({ 'b.txt': 'b' });
  expect((await project.alembic('execute', '--complete', 'b')).code).toBe(0);
  expect(project.runIds()).toHaveLength(1);
});

it.runIf(existsSync('/dev/shm'))('brings a run back from a git directory on another disk', async () => {
  const otherDisk = mkdtempSync('/dev/shm/alembic-test-');
  onTestFinished(() => rmSync(otherDisk, { recursive: true }));
  const project = dagProject([{ id: 'a' }, { id: 'b', tier: 'T4' }], withAgent(WRITE), {}, { git: false });
  project.git('init', '-q', '--separate-git-dir', join(otherDisk, 'git'));
  project.commit();
  for (const command of ['run --yes', 'approve latest --task-id b', 'run --resume latest']) {
    await project.alembic(...command.split(' '));
    const events = project.events();
    project.git('clean', '-fdxq');
    expect([(await project.alembic('audit', 'latest')).code, project.events()]).toEqual([0, events]);
  }
  expect((await project.json('status')).run.status).toBe('DONE');
});
