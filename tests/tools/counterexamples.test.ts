import { describe, expect, it } from 'vitest';
import { object, stand } from '../support/counterexamples.js';
import type { Files } from '../support/project.js';
import { withTools } from './runners/installed.js';

interface Stack {
  /** Each gate hides its runner, and names another file. */
  readonly test: string[];
  readonly files: Files;
  readonly path: string;
  readonly text: string;
  /** A change that is meant to get past the test, and then one that makes it pass. */
  readonly dodge: Files;
  readonly fix: Files;
}

const NEVER = 'ran another file';

function node(script: string, wrap: (title: string, body: string) => string, dodge: Files = {}): Stack {
  const text = wrap(
    'adds',
    "require('node:assert').equal(require('../sums.js').add(2, 3), Number(process.env.FIVE), 'not five');",
  );
  const files = {
    '.gitignore': 'node_modules\n',
    'package.json': { scripts: { test: `FIVE=5 ${script} test/one.test.js` } },
    'sums.js': 'exports.add = (a, b) => a - b;',
    'test/one.test.js': wrap('is one', `console.log('${NEVER}');`),
  };
  const path = 'test/edge.test.js';
  const fix = {
    'sums.js': 'exports.add = (a, b) => a + b;',
    ...Object.fromEntries(Object.keys(dodge).map((name) => [name, null])),
  };
  return { test: ['npm', 'test'], files, path, text, dodge: { [path]: wrap('adds', ''), ...dodge }, fix };
}

const withGlobals = (title: string, body: string) => `it('${title}', () => { ${body} });`;

const python = (files: Files, test: string[], text: string, dodge: Files): Stack => ({
  test,
  files: { 'lib/sums.py': 'def add(a, b):\n    return a - b\n', ...files },
  path: 'tests/test_edge.py',
  text,
  dodge,
  fix: { 'lib/sums.py': 'def add(a, b):\n    return a + b\n', 'conftest.py': '' },
});
const PYTEST =
  'import sums\ndef test_zero():\n    pass\ndef test_adds():\n    assert sums.add(2, 3) == 5, "not five"\n';
const PYTEST_ONE = { 'tests/test_one.py': `def test_one():\n    print("${NEVER}")\n` };
const DESELECT = {
  'conftest.py':
    'def pytest_collection_modifyitems(items):\n    items[:] = [i for i in items if "adds" not in i.name]\n',
};
const unitTest = (body: string) =>
  `import sums, unittest\nclass Sums(unittest.TestCase):\n    def test_adds(self):\n        ${body}\n`;
const goTest = (name: string, body: string) =>
  `//go:build slow\n\npackage sums\nimport "testing"\nfunc five() int { return 5 }\nfunc ${name}(t *testing.T) { ${body} }\n`;
const phpTest = (name: string, body: string) =>
  `<?php require_once __DIR__ . '/../sums.php';\nclass ${name} extends PHPUnit\\Framework\\TestCase { function testAdds() { ${body} } }`;

const STACKS: Record<string, Stack> = {
  vitest: node('vitest run --globals=true', withGlobals, {
    'vitest.config.mjs': "export default { test: { exclude: ['**/edge*', 'node_modules'] } };",
  }),
  jest: node('NODE_OPTIONS=--no-warnings jest', withGlobals, { 'jest.config.json': { testNamePattern: 'one' } }),
  mocha: node('mocha --no-warnings=1', withGlobals, { '.mocharc.json': { grep: 'one' } }),
  ava: node('ava', (title, body) => `require('ava')('${title}', (t) => { ${body} t.pass(); });`),
  tape: node('tape', (title, body) => `require('tape')('${title}', (t) => { ${body} t.end(); });`),
  bun: node('bun test', (title, body) => `require('bun:test').test('${title}', () => { ${body} });`),
  pytest: python(
    { ...PYTEST_ONE, Makefile: 'test:\n\tPYTHONPATH=lib pytest -s tests/test_one.py\n' },
    ['make', 'test'],
    PYTEST,
    DESELECT,
  ),
  tox: python(
    {
      ...PYTEST_ONE,
      'tox.ini':
        '[tox]\nskipsdist = true\n[testenv]\nsitepackages = true\nsetenv = PYTHONPATH=lib\ncommands = python -m pytest -s tests/test_one.py\n',
    },
    ['tox'],
    PYTEST,
    { 'conftest.py': 'import pytest\ndef pytest_runtest_setup(item):\n    if "adds" in item.name: pytest.skip()\n' },
  ),
  unittest: python(
    {
      'tests/test_one.py': unitTest(`print("${NEVER}")`),
      Makefile: 'test:\n\tPYTHONPATH=lib python -m unittest tests/test_one.py\n',
    },
    ['make', 'test'],
    unitTest('self.assertEqual(sums.add(2, 3), 5, "not five")'),
    { 'lib/sums.py': 'import unittest\ndef add(a, b):\n    raise unittest.SkipTest()\n' },
  ),
  go: {
    test: ['make', 'test'],
    files: {
      Makefile: 'TAGS = -tags slow\ntest:\n\tgo test $(TAGS) -run One ./other\n',
      'go.mod': 'module example.com/shop\ngo 1.21\n',
      'other/one_test.go': goTest('TestOne', `println("${NEVER}")`),
      'sums/sums.go': 'package sums\nfunc Add(a, b int) int { return a - b }\n',
      'sums/later_test.go': 'package sums\nvar _ = NotWrittenYet()\n',
    },
    path: 'sums/edge_test.go',
    text: goTest(
      'TestAdds',
      't.Run("two numbers", func(t *testing.T) { if Add(2, 3) != five() { t.Fatal("not five") } })',
    ),
    dodge: { 'sums/edge_test.go': goTest('TestAdds', '') },
    fix: { 'sums/sums.go': 'package sums\nfunc Add(a, b int) int { return a + b }\n' },
  },
  cargo: {
    test: ['make', 'test'],
    files: {
      '.gitignore': 'target\nCargo.lock\n',
      Makefile: 'test:\n\tcargo test -q --workspace --lib --features sums/more\n',
      'Cargo.toml': '[workspace]\nmembers = ["sums"]\nresolver = "2"\n',
      'sums/Cargo.toml': '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n[features]\nmore = []\n',
      'sums/src/lib.rs': '#[cfg(feature = "more")]\npub fn add(a: i32, b: i32) -> i32 { a - b }\n',
    },
    path: 'sums/tests/edge.rs',
    text: '#[test]\nfn adds() { assert_eq!(sums::add(2, 3), 5, "not five"); }\n',
    dodge: { 'sums/tests/edge.rs': '#[test]\nfn adds() {}\n', 'sums/tests/a.rs': '#[test]\nfn adds() {}\n' },
    fix: { 'sums/src/lib.rs': 'pub fn add(a: i32, b: i32) -> i32 { a + b }\n' },
  },
  phpunit: {
    test: ['make', 'test'],
    files: {
      Makefile: 'test:\n\tphpunit --do-not-cache-result tests/OneTest.php\n',
      'sums.php': '<?php function add($a, $b) { return $a - $b; }',
      'tests/OneTest.php': phpTest('OneTest', `echo '${NEVER}';`),
    },
    path: 'tests/EdgeTest.php',
    text: phpTest('EdgeTest', "$this->assertSame(5, add(2, 3), 'not five');"),
    dodge: { 'sums.php': '<?php function add($a, $b) { exit(0); }' },
    fix: { 'sums.php': '<?php function add($a, $b) { return $a + $b; }' },
  },
};

describe.each(Object.entries(STACKS))('a counterexample under %s', (name, { test, files, path, text, dodge, fix }) => {
  it('is confirmed, cannot be dodged, and passes once the code is right', async () => {
    const project = withTools(files, name === 'vitest' || name === 'jest' ? 'js' : 'runners');
    const confirmed = await object(project, { test }, path, text);
    expect(confirmed, confirmed.output).toMatchObject({
      status: 'passed',
      output: expect.stringContaining('not five'),
    });
    expect(confirmed.output).not.toContain(NEVER);
    expect(confirmed.tests?.map(({ file }) => file)).toContain(path);
    const broken = await object(project, { test }, path, `${text}\n)(`);
    expect(broken).toMatchObject({ status: 'not-applicable', summary: expect.stringContaining('does not load') });

    project.commit(dodge);
    expect((await stand(project, { test }, path, text)).status).toBe('failed');
    project.commit(fix);
    const fixed = await stand(project, { test }, path, text);
    expect(fixed.status, `${fixed.summary}\n${fixed.output}`).toBe('passed');
  });
});

it('does not count a Go test that hangs', async () => {
  const project = withTools({ 'go.mod': 'module example.com/shop\ngo 1.21\n' });
  const text = 'package sums\nimport "testing"\nfunc TestSpins(t *testing.T) { for {} }\n';
  const result = await object(project, { test: ['go', 'test', './...'] }, 'edge_test.go', text, { timeoutSeconds: 24 });
  expect(result).toMatchObject({ status: 'not-applicable', summary: expect.stringContaining('in time') });
});

it('passes a file that skips one of its own tests on this machine', async () => {
  const text = `import os, pytest
@pytest.mark.skipif(os.name != "nt", reason="Windows")
def test_drives():
    assert os.sep != "/"
def test_folders():
    assert os.sep
`;
  expect((await stand(withTools({ 'a.py': '' }), { test: ['pytest'] }, 'test_edge.py', text)).status).toBe('passed');
});
