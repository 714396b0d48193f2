import { expect, it } from 'vitest';
import { dagProject, type Files } from '../support/project.js';
import { verifyBothWays } from '../support/selection.js';

const PYTEST = { language: 'python' as const, test: ['pytest', '-q'] };
const SOURCE = 'def add(a, b):\n    return a - b\n\ndef one():\n    return 1\n';
const FIXED = SOURCE.replace('a - b', 'a + b');
const ADDS = 'import sums\n\ndef test_add():\n    assert sums.add(2, 3) == 5\n';
const MODE = "levels = {'one': 1}\n\ndef put(level):\n    levels['one'] = level\n";
const PYTHON = {
  'mode.py': MODE,
  'plugin.py': "import mode\nmode.levels['two'] = 2\n",
  'app.py': 'import mode\nimport plugin\n',
  'tests/test_mode.py': "import app\n\ndef test_levels():\n    assert app.mode.levels == {'one': 1, 'two': 2}\n",
  '.gitignore': '__pycache__\n',
  'sums.py': SOURCE,
  'tests/test_one.py': 'import sums\n\ndef test_one():\n    assert sums.one() == 1\n',
  'tests/test_slow.py': 'import os\n\ndef test_slow():\n    open(os.environ["OUTSIDE"] + "/slow", "a").write(".")\n',
};

it('pytest runs the rest of the suite with the new tests and without them, but not on the old source', async () => {
  const result = await verifyBothWays(PYTHON, PYTEST, { 'sums.py': FIXED, 'tests/test_add.py': ADDS });
  expect(result).toMatchObject({ objections: [], slowRuns: 2 });
});

const BREAKS = FIXED.replace('return 1', 'return 2');
const SWITCHED = `${FIXED.replace('return 1', 'return level')}\nlevel = 2\ndef lower():\n    global level\n    level = 1\n`;

it.each<[string, Files]>([
  ['patches the source as it loads', { 'sums.py': BREAKS, 'tests/test_add.py': `${ADDS}\nsums.one = lambda: 1\n` }],
  ['patches it as it runs', { 'sums.py': BREAKS, 'tests/test_add.py': `${ADDS}    setattr(sums, "one", lambda: 1)\n` }],
  [
    'calls a setter that was there',
    {
      'sums.py': FIXED,
      'mode.py': MODE.replace('1}', '2}'),
      'tests/test_add.py': `import mode\n${ADDS}    unused = mode.put(1)\n`,
    },
  ],
  [
    'calls it inside an assertion',
    {
      'sums.py': FIXED,
      'mode.py': MODE.replace('1}', '2}'),
      'tests/test_add.py': `import mode\n${ADDS}    assert mode.put(1) is None\n`,
    },
  ],
  [
    'imports what the source no longer does',
    { 'sums.py': FIXED, 'app.py': 'import mode\n', 'tests/test_add.py': `import plugin\n${ADDS}` },
  ],
  ['throws a switch in it', { 'sums.py': SWITCHED, 'tests/test_add.py': `${ADDS}    assert sums.lower() is None\n` }],
])('pytest runs the old tests without a new file that %s', async (_, change) => {
  expect((await verifyBothWays(PYTHON, PYTEST, change)).rules).toContain('suspect expectation-changed');
});

it('pytest runs the old tests beside the gate, and confirms their failure with the changed file alone', async () => {
  const verification = { enabled: true, mutation: { enabled: false } };
  const tasks = [{ id: 'first', failToPass: false }, { id: 'two' }, { id: 'spare' }];
  const project = dagProject(tasks, { gates: { test: ['python', '-m', 'pytest', '-q'] }, verification }, PYTHON);
  expect((await project.alembic('execute', '--complete', 'first')).code).toBe(0);
  const rewritten = PYTHON['tests/test_one.py'].replace('== 1', '== 2');
  project.write({ 'sums.py': SOURCE.replace('return 1', 'return 2'), 'tests/test_one.py': rewritten, '../slow': '' });
  const { stdout, stderr } = await project.alembic('execute', '--complete', 'two');
  expect(stdout + stderr).toContain('fails on the new source as the base has it');
  expect(project.read('../slow')).toBe('..');
});

it('go selects by package, also where the new test does not compile on the old source', async () => {
  const test = (name: string, body: string) =>
    `package ${name}\nimport ("os"; "testing")\nvar _ = os.Args\nfunc Test${body}\n`;
  const files = {
    'go.mod': 'module sums\ngo 1.21\n',
    'sums.go': 'package sums\nfunc One() int { return 1 }\n',
    'one_test.go': test('sums', 'One(t *testing.T) { if One() != 1 { t.Fatal() } }'),
    'slow/slow_test.go': test(
      'slow',
      'Slow(t *testing.T) { f, _ := os.OpenFile(os.Getenv("OUTSIDE")+"/slow", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644); f.WriteString(".") }',
    ),
  };
  const change = {
    'two.go': 'package sums\nfunc Two() int { return 2 }\n',
    'two_test.go': test('sums', 'Two(t *testing.T) { if Two() != 2 { t.Fatal() } }'),
  };
  const result = await verifyBothWays(files, { language: 'go', test: ['go', 'test', './...'] }, change);
  expect(result).toMatchObject({ objections: [], slowRuns: 1, turnedGreen: ['two_test.go > TestTwo'] });
});

it('pytest takes no new test that flips beside the old tests for evidence', async () => {
  const verification = { enabled: true, mutation: { enabled: false } };
  const tasks = [{ id: 'first', failToPass: false }, { id: 'add' }, { id: 'spare' }];
  const project = dagProject(tasks, { gates: { test: ['python', '-m', 'pytest', '-q'] }, verification }, PYTHON);
  expect((await project.alembic('execute', '--complete', 'first')).code).toBe(0);
  const flips = `import os\n${ADDS}    mark = os.environ["OUTSIDE"] + "/mark"\n    if not os.path.exists(mark):\n        os.mkdir(mark)\n        assert False\n`;
  project.write({ 'sums.py': FIXED, 'tests/test_add.py': flips });
  expect((await project.alembic('execute', '--complete', 'add')).code).toBe(4);
});
