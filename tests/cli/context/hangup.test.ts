import { expect, it } from 'vitest';
import { dagProject, statusesOf, until, withAgent } from '../../support/project.js';

it('goes on after a hangup when it has no terminal, as under nohup', async () => {
  const agent = 'touch $OUTSIDE/started; until [ -e $OUTSIDE/go ]; do sleep 0.05; done; echo a > a.txt';
  const project = dagProject([{ id: 'a' }], withAgent(agent));
  const run = project.start(['run', '--yes', '--json']);
  await until(() => project.exists('../started'));
  run.kill('SIGHUP');
  project.write({ '../go': '' });
  const { exitCode, stdout } = await run;
  expect([exitCode, statusesOf(JSON.parse(stdout))]).toEqual([0, { a: 'DONE' }]);
});
