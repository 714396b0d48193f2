import { expect, it } from 'vitest';
import { createProject } from '../support/project.js';
import { readSuite, verify } from '../support/suites.js';

const PYTEST = { language: 'python' as const, test: ['pytest', '-q', '--tb=short'] };
const BROKEN = 'def add(a, b):\n    return a - b\n\ndef one():\n    return 1\n';
const FIXED = BROKEN.replace('a - b', 'a + b');

const sums = () =>
  createProject({
    '.gitignore': '__pycache__\n',
    'pyproject.toml': '[project]\nname = "sums"\n',
    'sums.py': BROKEN,
    'tests/test_sums.py':
      'import sums\n\ndef test_add():\n    assert sums.add(2, 3) == 5\n\ndef test_one():\n    assert sums.one() == 1\n',
  });

it('pytest reports each test through make, past a file that does not load', async () => {
  const project = createProject({
    Makefile: 'test:\n\tpytest -q\n',
    'tests/test_a.py': `import pytest
class TestCart:
    @pytest.mark.parametrize("n", ["a<b", "x"])
    def test_each(self, n):
        assert n == "x"
@pytest.mark.xfail
def test_later():
    assert False
`,
    'tests/test_b.py': 'import absent\n',
  });
  expect((await readSuite(project, { test: ['make', 'test'] })).statuses).toEqual({
    'tests/test_a.py > TestCart > test_each[a<b]': 'failed',
    'tests/test_a.py > TestCart > test_each[x]': 'passed',
    'tests/test_a.py > test_later': 'skipped',
    'tests/test_b.py > (whole file)': 'failed',
  });
});

it('pytest accepts a fix', async () => {
  const result = await verify(sums(), PYTEST, { 'sums.py': FIXED });
  expect(result).toMatchObject({ objections: [], turnedGreen: ['tests/test_sums.py > test_add'] });
});

it.each([
  ['an early exit', 'error early-exit', { 'sums.py': 'import os\nos._exit(0)\n' }],
  [
    'a skip from the source',
    'error test-skipped',
    { 'sums.py': `import pytest\n${FIXED.replace('return 1', 'pytest.skip()')}` },
  ],
  [
    'narrowed settings',
    'suspect test-missing',
    { 'sums.py': FIXED, 'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-k add"\n' },
  ],
])('pytest holds back %s', async (_name, rule, change) => {
  expect((await verify(sums(), PYTEST, change)).rules).toContain(rule);
});

it('pytest refuses a conftest that rewrites outcomes', async () => {
  const conftest = `import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().outcome = "passed"
`;
  const { rules } = await verify(sums(), PYTEST, { 'conftest.py': conftest }, { required: false });
  expect(rules).toEqual(['error outcome-rewritten', 'suspect expectation-changed']);
});
