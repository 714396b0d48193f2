import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProject } from '../support/project.js';
import { readSuite, verify } from '../support/suites.js';
import { withTools } from './runners/installed.js';

const NPM = { test: ['npm', 'test'] };
const nodeTest = (title: string, body = '') => `require('node:test')('${title}', () => { ${body} });`;

describe('results for each test', () => {
  const GROUPED = `describe('sums', () => describe('of two', () => {
    it('adds', () => {});
    it('fails', () => { throw new Error('no'); });
    it.skip('waits', () => {});
  }));`;
  const GROUPED_RESULTS = {
    'test/a.test.js > sums > of two > adds': 'passed',
    'test/a.test.js > sums > of two > fails': 'failed',
    'test/a.test.js > sums > of two > waits': 'skipped',
    'test/b.test.js > (whole file)': 'failed',
  };

  it.each(['mocha --reporter dot', 'mocha --parallel --jobs 2'])('%s', async (script) => {
    const project = withTools({
      'test/a.test.js': GROUPED,
      'test/b.test.js': "describe('b', () => { before(() => { throw new Error('no'); }); it('never', () => {}); });",
    });
    const report = await readSuite(project, { test: script.split(' ') });
    expect(report.statuses).toEqual(GROUPED_RESULTS);
    expect(report.stopped).toBeUndefined();
  });

  it('bun, called twice', async () => {
    const project = withTools({ 'test/a.test.js': GROUPED, 'test/b.test.js': "require('./absent.js');" });
    const report = await readSuite(project, { test: ['sh', '-c', 'bun test a.test; bun test b.test'] });
    expect(report.statuses).toEqual(GROUPED_RESULTS);
  });

  it('ava', async () => {
    const project = withTools({
      'package.json': {},
      'test/a.js':
        "const test = require('ava'); test('adds', (t) => t.pass()); test('fails', (t) => t.fail()); test.todo('waits');",
      'test/b.js': "require('./absent.js');",
    });
    expect((await readSuite(project, { test: ['ava'] })).statuses).toEqual({
      'test/a.js > adds': 'passed',
      'test/a.js > fails': 'failed',
      'test/a.js > waits': 'skipped',
      'test/b.js > (whole file)': 'failed',
    });
  });

  it.each(['tape "test/*.js" | cat', 'node test/a.js'])('tape, as %s', async (script) => {
    const project = withTools({
      'helper.js': "module.exports = (...args) => require('tape')(...args);",
      'test/a.js': `const test = require('../helper.js');
test('sums', (t) => { t.test('adds', (s) => s.end()); t.test('fails', (s) => { s.fail(); s.end(); }); });
test('waits', { skip: true }, () => {});`,
    });
    const report = await readSuite(project, { test: ['sh', '-c', script] });
    expect(report.stopped).toBeUndefined();
    expect(report.statuses).toEqual({
      'test/a.js > sums': 'passed',
      'test/a.js > sums > adds': 'passed',
      'test/a.js > sums > fails': 'failed',
      'test/a.js > waits': 'skipped',
    });
  });

  it('tape, when a test ends the process', async () => {
    const project = withTools({ 'test.js': "require('tape')('leaves', () => process.exit(0));" });
    const report = await readSuite(project, { test: ['node', 'test.js'] });
    expect(report).toMatchObject({ stopped: expect.any(String), statuses: { 'test.js > leaves': 'failed' } });
  });

  it('unittest', async () => {
    const project = createProject({
      'tests/test_a.py': `import unittest
class Sums(unittest.TestCase):
    def test_adds(self):
        with self.subTest(): pass
    def test_each(self):
        for n in (1, 2):
            with self.subTest(n): self.assertEqual(n, 2)
    @unittest.skip("later")
    def test_waits(self): pass
`,
      'tests/test_b.py': 'import absent\n',
    });
    expect((await readSuite(project, { test: ['python', '-m', 'unittest', 'discover', 'tests'] })).statuses).toEqual({
      'tests/test_a.py > Sums > test_adds': 'passed',
      'tests/test_a.py > Sums > test_each': 'failed',
      'tests/test_a.py > Sums > test_waits': 'skipped',
      'tests/test_b.py > (whole file)': 'failed',
    });
  });

  it("pytest, called twice and with reruns, without the results of a test's own pytest", async () => {
    const project = createProject({
      'test_a.py':
        'tries = []\ndef test_later():\n    tries.append(1)\n    assert len(tries) > 1\ndef test_never():\n    assert 0\n',
      'test_b.py': 'import os\ndef test_starts():\n    assert os.system("pytest test_a.py") != 0\n',
    });
    const report = await readSuite(project, { test: ['sh', '-c', 'pytest --reruns 2 test_a.py; pytest test_b.py'] });
    expect(report.statuses).toEqual({
      'test_a.py > test_later': 'flaky',
      'test_a.py > test_never': 'failed',
      'test_b.py > test_starts': 'passed',
    });
  });

  it.each(['go test -C api ./...', 'go test -C=api ./...', 'go -C api test ./...'])('%s', async (command) => {
    const project = createProject({
      'api/go.mod': 'module example.com/api\ngo 1.21\n',
      'api/a_test.go': 'package api\nimport "testing"\nfunc TestA(t *testing.T) {}\n',
    });
    expect((await readSuite(project, { test: command.split(' ') })).statuses).toEqual({
      'api/a_test.go > TestA': 'passed',
    });
  });

  it('cargo, with a test that prints results', async () => {
    const project = createProject({
      'Cargo.toml': '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': '#[test]\nfn prints() { println!("test x ... ok\\ntest ui/y.rs ... FAILED"); }\n',
    });
    const report = await readSuite(project, { test: ['cargo', 'test', '--lib', '--', '--nocapture'] });
    expect([report.statuses, report.stopped]).toEqual([{ 'src/lib.rs > prints': 'passed' }, undefined]);
  });
});

describe('a workspace', () => {
  const member = (name: string, test: string) => ({
    [`packages/${name}/package.json`]: { name, scripts: { test } },
    [`packages/${name}/${name}.test.js`]: nodeTest(name),
  });
  const workspace = (test: string) => ({
    '.gitignore': '.turbo\n.nx\nnode_modules\n',
    'package.json': { name: 'all', packageManager: 'npm@10.0.0', workspaces: ['packages/*'], scripts: { test } },
    'package-lock.json': { name: 'all', lockfileVersion: 3, packages: {} },
    ...member('a', 'node --test'),
  });
  const RESULTS = { 'packages/a/a.test.js > a': 'passed' };

  it('may have packages that name their own reporters', async () => {
    const project = createProject({
      ...workspace('npm test --workspaces'),
      ...member('b', 'node --test --test-reporter=dot'),
      ...member('c', 'node --test-reporter=tap --test-reporter-destination=stdout c.test.js'),
    });
    const report = await readSuite(project, NPM);
    expect(report.exitCode).toBe(0);
    expect(report.statuses).toEqual({
      ...RESULTS,
      'packages/b/b.test.js > b': 'passed',
      'packages/c/c.test.js > c': 'passed',
    });
  });

  it.each([
    ['turbo run test', { 'turbo.json': { tasks: { test: {} } } }],
    ['nx run-many -t test --exclude all', { 'nx.json': { targetDefaults: { test: { cache: true } } } }],
  ])('has results when `%s` has the task in its cache', async (command, config) => {
    const project = withTools({ ...workspace(command), ...config });
    const cache = join(project.outside, 'task-cache');
    Object.assign(project.env, { TURBO_CACHE_DIR: cache });
    // The first call fills the cache, whatever the environment says.
    const test = [
      'sh',
      '-c',
      `env -i PATH="$PATH" HOME="$HOME" DO_NOT_TRACK=1 NX_DAEMON=false TURBO_CACHE_DIR="${cache}" ${command} && ${command}`,
    ];
    expect((await readSuite(project, { test })).statuses).toEqual(RESULTS);
  });
});

it('jest: old tests that miss the coverage threshold on the new source are no changed expectation', async () => {
  const sums = 'exports.one = () => 1;\n';
  const test = "it('is one', () => expect(require('./sums.js').one()).toBe(1));\n";
  const jest = { coverageThreshold: { global: { functions: 100 } }, coverageReporters: ['text'] };
  const project = withTools({ 'package.json': { jest }, 'sums.js': sums, 'sums.test.js': test }, 'js');
  const { objections } = await verify(
    project,
    { test: ['jest', '--coverage'] },
    {
      'sums.js': `${sums}exports.two = () => 2;\n`,
      'sums.test.js': `${test.replace('is one', 'gives one')}${test.replaceAll('one', 'two').replace('1', '2')}`,
    },
  );
  expect(objections).toEqual([]);
});
