import { expect, it } from 'vitest';
import { dagProject, shellAgent } from '../../../support/project.js';

/** Suspends alembic once, for longer than the time limit, and ends at once itself. */
const suspend = (name: string) =>
  `[ -e $OUTSIDE/${name} ] || { touch $OUTSIDE/${name}; kill -STOP $PPID; (sleep 2.5; kill -CONT $PPID) & }`;

it('does not count a suspension against a gate or an agent', async () => {
  const agent = { ...shellAgent(`echo a > a.txt; ${suspend('agent')}`), timeoutSeconds: 2, idleSeconds: 2 };
  const gates = { lint: ['sh', '-c', `[ -e a.txt ] || exit 0; ${suspend('gate')}`] };
  const project = dagProject([{ id: 'a' }], { agents: { default: agent }, gates, gateTimeoutSeconds: 2 });
  expect(await project.json('run', '--yes')).toMatchObject({ code: 0, tasks: [{ status: 'DONE', attempts: 1 }] });
  expect([project.exists('../agent'), project.exists('../gate')]).toEqual([true, true]);
  expect(JSON.stringify(project.events())).not.toMatch(/"exitCode":124|"kind":"(timeout|idle)"/);
});
