// What alembic adds to a gate's environment must not change what the project's command does.
import { expect, it } from 'vitest';
import { createProject, dagProject, type Files } from '../support/project.js';
import { readSuite } from '../support/suites.js';

const PYTHON = {
  'calc.py': 'def one():\n    """\n    >>> one()\n    1\n    """\n    return 1\n',
  'test_a.py': 'def test_a():\n    pass\n',
};
const MAKE = { test: ['make', 'test'] };

it.each(['?=', '='])('reads each test where a Makefile sets PYTEST_ADDOPTS with %s', async (sign) => {
  const Makefile = `export PYTEST_ADDOPTS ${sign} --doctest-modules\ntest:\n\tpytest -q\n`;
  const { tests } = await readSuite(createProject({ ...PYTHON, Makefile }), MAKE);
  expect(tests.map(({ status }) => status)).toEqual(['passed', 'passed']);
});

it.each(['?=', '='])('reads each test where a Makefile sets NODE_OPTIONS with %s', async (sign) => {
  const Makefile = `export NODE_OPTIONS ${sign} --title=mine\ntest:\n\tnode --test\n`;
  const test = "require('node:test').test('title', () => require('node:assert').equal(process.title, 'mine'));";
  const { statuses } = await readSuite(createProject({ 'a.test.js': test, Makefile }), MAKE);
  expect(statuses).toEqual({ 'a.test.js > title': 'passed' });
});

it("counts the suite as one test where pytest's config turns JUnit off", async () => {
  const project = createProject({ ...PYTHON, 'pytest.ini': '[pytest]\naddopts = -p no:junitxml\n' });
  const { statuses, stopped } = await readSuite(project, { test: ['pytest', '-q'] });
  expect([statuses, stopped]).toEqual([{ '(whole suite)': 'passed' }, undefined]);
});

it.each<[string, number, Files]>([
  ['an import through src in a src layout', 1, { 'tests/test_b.py': 'import src.calc\n' }],
  [
    "a module in src with a standard one's name",
    0,
    { 'src/email.py': '', 'tests/test_a.py': 'import src.email\ndef test_a():\n    pass\n', 'conftest.py': '' },
  ],
])('gives %s the verdict of a plain clone', async (_, code, change) => {
  const config = { stack: 'python', gates: { test: ['pytest', '-q'] }, verification: { enabled: false } };
  const files = { 'src/calc/__init__.py': '', 'tests/test_a.py': 'def test_a():\n    pass\n' };
  const project = dagProject([{ id: 'one' }, { id: 'spare' }], config, files);
  project.write(change);
  expect((await project.alembic('execute', '--complete', 'one')).code).toBe(code);
});
