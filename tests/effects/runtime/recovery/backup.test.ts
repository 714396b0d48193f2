import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { dagProject, withAgent } from '../../../support/project.js';
import { WRITE } from './support.js';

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
