// A real full disk: a small tmpfs in a mount namespace of the test's own, which needs no root where users may make one.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CHAIN, expectClearStop, inShell, linesOf, once, WRITE } from '../effects/runtime/driver/support.js';
import { dagProject, withAgent } from '../support/project.js';

const FILL = once('cat /dev/zero > $OUTSIDE/disk/filler');

it.each([
  ['the project, under an agent', '.alembic', withAgent(`${WRITE}; ${FILL}; true`)],
  ['the cache, under an agent', '../home/.cache', withAgent(`${FILL}; ${WRITE}`)],
  [
    'the cache, under a gate',
    '../home/.cache',
    { ...withAgent(WRITE), gates: { build: ['sh', '-c', `${FILL}; echo built > out`] } },
  ],
])('stops when the disk of %s fills up, and goes on with no attempt lost', async (_, folder, config) => {
  const project = dagProject(CHAIN, config);
  const disk = join(project.root, folder);
  project.write({
    '../story.sh': [
      `mkdir -p "${disk}" && mount -t tmpfs -o size=4m tmpfs "${disk}" && ln -s "${disk}" $OUTSIDE/disk || exit 99`,
      '"$@" run --yes; stopped=$?',
      '"$@" replay latest > /dev/null; echo $? >> $OUTSIDE/codes',
      '"$@" clean > /dev/null; echo $? >> $OUTSIDE/codes',
      'rm $OUTSIDE/disk/filler',
      '"$@" run --resume latest --json > $OUTSIDE/resumed 2> /dev/null',
      'exit $stopped',
    ].join('\n'),
  });
  expectClearStop(
    await inShell(project, 'exec unshare --map-root-user --mount sh $OUTSIDE/story.sh "$@"'),
    /disk.* is full/,
  );
  expect(linesOf(project, 'codes')).toEqual(['0', '0']);
  expect(JSON.parse(project.read('../resumed'))).toMatchObject({
    run: { status: 'DONE' },
    tasks: [{ attempts: 1 }, { attempts: 1 }],
  });
});
