import { expect, it } from 'vitest';
import { dagProject, statusesOf } from '../../../support/project.js';

it("prints commands that act on the task's own DAG, from any folder", async () => {
  const project = dagProject([{ id: 'a' }], {}, { 'more/two.yaml': { tasks: [{ id: 'a' }, { id: 'b' }] } });
  const { tasks } = await project.json('execute', '--dag', 'more/two.yaml', '--next');
  const [, line] = /run: alembic (execute .*) --output/.exec(tasks[0].prompt) ?? [];
  const { stdout } = await project.start(line.split(' '), { cwd: `${project.root}/more` });
  expect(stdout).toContain('next: alembic execute --dag more/two.yaml --next');
  expect(statusesOf(await project.json('execute'))).toEqual({ a: 'PENDING' });
});

it('amends the run that is being worked on, though a `check` came after it', async () => {
  const project = dagProject([{ id: 'a' }]);
  const { run } = await project.json('execute', '--next');
  await project.alembic('check', '--base', 'HEAD');
  expect(await project.json('amend')).toMatchObject({ code: 0, run: { id: run.id } });
});
