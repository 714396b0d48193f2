import { expect, it } from 'vitest';
import { createProject, dagProject } from '../support/project.js';

it('succeeds where help was asked for, and not where a command is missing', async () => {
  const project = createProject({}, { git: false });
  const lines = ['help', 'help run', 'run --help', '--version', 'help nope', '--json'];
  const results = await Promise.all(lines.map((line) => project.alembic(...line.split(' '))));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0, 2, 2]);
  expect(JSON.parse(results.at(-1)?.stdout ?? '')).toMatchObject({ error: { code: 'bad-input' } });
});

it('lists the warnings that `validate --strict` fails for', async () => {
  const result = await dagProject([{ id: 'a', complexity: 'huge' }]).json('validate', '--strict');
  expect(result).toMatchObject({ code: 2, ok: false, warnings: [expect.stringContaining('unknown complexity')] });
});
