import { readdirSync, renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { dagProject, until, withAgent } from '../../../support/project.js';
import { CHAIN, cacheHomeOf, filesUnder, WRITE } from '../../runtime/driver/support.js';

const kindsOf = ({ removed }: { removed: { kind: string }[] }) => removed.map(({ kind }) => kind).sort();

it('frees worktrees and old answers, and evidence only when it is named', async () => {
  const project = dagProject(CHAIN, withAgent(WRITE));
  const { run } = await project.json('run', '--yes');
  const answers = join(project.root, '.alembic/cache');
  utimesSync(join(answers, readdirSync(answers)[0] ?? ''), 0, 0);
  project.write({ [join(cacheHomeOf(project), 'not-ours-0123456789/file')]: 'kept' });
  const evidence = () => [filesUnder(project.runDir(run.id)), project.git('for-each-ref')];
  const [before, cache] = [evidence(), filesUnder(cacheHomeOf(project))];

  const preview = await project.json('clean', '--dry-run', '--cache', '--run', 'latest');
  expect(kindsOf(preview)).toEqual(['cached answer', 'cached answer', 'run', 'worktree', 'worktree']);
  expect([evidence(), filesUnder(cacheHomeOf(project))]).toEqual([before, cache]);

  expect(kindsOf(await project.json('clean'))).toEqual(['cached answer', 'worktree', 'worktree']);
  expect(evidence()).toEqual(before);
  expect(filesUnder(cacheHomeOf(project)).filter((name) => /a\.txt|file$/.test(name))).toEqual([
    'not-ours-0123456789/file',
  ]);

  expect(kindsOf(await project.json('clean', '--cache', '--run', run.id))).toEqual(['cached answer', 'run']);
  expect(project.runIds()).toEqual([]);
  expect(project.git('for-each-ref', '--format=%(refname:short)')).toBe(`${run.branch}\nmain`);
  expect((await project.alembic('clean')).stdout).toBe('There is nothing to clean.');
});

it('leaves alone a run that is being driven, and the candidates that a person is filling', async () => {
  const wait = 'touch $OUTSIDE/begun; until [ -e $OUTSIDE/go ]; do sleep 0.1; done';
  const project = dagProject([{ id: 'a' }], {
    agents: { one: withAgent(`${WRITE}; ${wait}`).agents.default, two: { command: ['true'] } },
  });
  const { worktrees } = await project.json('execute', '--complete', 'a', '--best-of', '2');
  const running = project.alembic('run', '--yes', '--agent', 'one');
  await until(() => project.exists('../begun'));

  expect((await project.json('clean')).removed).toEqual([]);
  expect(await project.json('clean', '--run', 'latest')).toMatchObject({
    code: 2,
    error: { hint: expect.stringContaining('cancel') },
  });
  project.write({ '../go': '' });
  expect([(await running).code, worktrees.map(project.exists)]).toEqual([0, [true, true]]);
});

it("leaves another project's cache alone, though that project seems gone, unless asked", async () => {
  const project = dagProject([{ id: 'a' }], withAgent(WRITE));
  const other = dagProject([{ id: 'a' }], withAgent(WRITE));
  await other.start(['run', '--yes'], { env: { ALEMBIC_CACHE_DIR: cacheHomeOf(project) } });
  renameSync(other.root, join(other.outside, 'unmounted'));
  const before = filesUnder(cacheHomeOf(project));

  expect((await project.json('clean')).removed).toEqual([]);
  expect(filesUnder(cacheHomeOf(project))).toEqual(before);
  expect(kindsOf(await project.json('clean', '--all-projects'))).toEqual(['abandoned cache']);
});
