import { join } from 'node:path';
import { expect, it } from 'vitest';
import { dagProject } from '../../../support/project.js';

it('finds an edit to a line that an earlier `execute` has checked, and reads on once it is undone', async () => {
  const project = dagProject([{ id: 'parse' }]);
  await project.alembic('execute', '--fail', 'parse', '--reason', 'too hard');
  const before = await project.json('execute', '--status');
  const path = join(project.runDir(), 'events.jsonl');
  const journal = project.read(path);

  project.write({ [path]: journal.replace('too hard', 'too easy') });
  expect(await project.alembic('execute', '--status')).toMatchObject({
    code: 8,
    stderr: expect.stringContaining('its hash does not match'),
  });

  project.write({ [path]: journal });
  expect(await project.json('execute', '--status')).toEqual(before);
});
