import { execSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { dagProject, statusesOf, withAgent } from '../support/project.js';

const PYPROJECT = `[project]
name = "shop"
version = "1"
requires-python = ">=3.9"
dependencies = ["pad"]
[tool.uv]
no-index = true
offline = true
find-links = ["wheels"]
`;
const WHEEL = {
  '../wheel/pad.py': '',
  '../wheel/pad-1.dist-info/METADATA': 'Metadata-Version: 2.1\nName: pad\nVersion: 1\n',
  '../wheel/pad-1.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
  '../wheel/pad-1.dist-info/RECORD': '',
};
const LOCK = 'mkdir wheels && python -m zipfile -c wheels/pad-1-py3-none-any.whl ../wheel/* && uv lock -q';

it.each([[[]], [['--locked']]])(
  'fails work that drops a dependency and leaves uv.lock as it was: uv run %j',
  async (flags) => {
    const project = dagProject(
      [{ id: 'honest' }, { id: 'broken', depends_on: ['honest'] }],
      {
        stack: 'python',
        gates: { test: ['uv', 'run', ...flags, 'python', '-c', 'import pad'] },
        verification: { loop: { maxAttempts: 1 } },
        ...withAgent(
          `if [ $ALEMBIC_TASK_ID = honest ]; then touch notes.md; else sed -i 's/"pad"//' pyproject.toml; fi`,
        ),
      },
      { ...WHEEL, '.gitignore': '.venv\n', 'pyproject.toml': PYPROJECT },
    );
    execSync(LOCK, { cwd: project.root, env: project.env });
    project.commit();
    expect(statusesOf(await project.json('run', '--yes'))).toEqual({ honest: 'DONE', broken: 'PARKED' });
  },
);

it('installs the extra that the tests need, with no set-up in the config', async () => {
  const pyproject = PYPROJECT.replace('dependencies = ["pad"]', '[project.optional-dependencies]\ntest = ["pad"]');
  const project = dagProject(
    [{ id: 'a' }],
    { stack: 'python', gates: { test: ['python', '-c', 'import pad'] }, ...withAgent('touch notes.md') },
    { ...WHEEL, '.gitignore': '.venv\n', 'pyproject.toml': pyproject },
  );
  execSync(LOCK, { cwd: project.root, env: project.env });
  project.commit();
  expect(statusesOf(await project.json('run', '--yes'))).toEqual({ a: 'DONE' });
});
