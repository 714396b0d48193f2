import { describe, expect, it } from 'vitest';
import { matching } from '../../../../src/core/analysis/paths/owners.js';
import { roleOf } from '../../../../src/core/analysis/paths/paths.js';
import { parseCargoTest } from '../../../../src/core/analysis/suites/formats/cargo.js';
import { FRAME, parseGoTest } from '../../../../src/core/analysis/suites/formats/go.js';
import { HARNESS_RULES } from '../../../../src/core/analysis/suites/harness/rules.js';
import { locator } from '../../../../src/core/analysis/suites/locate.js';
import { withTestModules } from '../../../../src/core/analysis/suites/rust-modules.js';
import { TEST_SETTINGS, withSettings } from '../../../../src/core/analysis/suites/settings.js';

describe('paths', () => {
  it.each(
    Object.entries({
      test: ['src/a.test.tsx', 'tests/helpers.py', 'pkg/a_test.go', 'tests/Unit/CartTest.php', 'src/tests.rs'],
      fixture: ['src/__snapshots__/a.test.ts.snap', 'pkg/testdata/main.go', 'tests/cases.json'],
      harness: ['conftest.py', 'vitest.config.mts', 'src/setupTests.ts', 'phpunit.xml.dist', '.mocharc.json'],
      source: ['src/latest.ts', 'src/spec/parse.ts', 'src/fixtures/league.ts', 'contest.py'],
      other: ['package.json', 'tests/README.md'],
    }),
  )('have the role %s', (role, paths) => {
    expect(paths.filter((path) => roleOf(path) !== role)).toEqual([]);
  });

  it('are matched by glob, by folder and by their own spelling', () => {
    const isMatch = matching(['./unit/', 'app/[id]/a.test.ts', '*.spec.js']);
    expect(['unit/a.js', 'app/[id]/a.test.ts', 'b.spec.js', 'units/a.js'].map(isMatch)).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });

  it('lead from a compiled test back to its source', () => {
    const locate = locator(['src/api/a.test.ts', 'src/db/a.test.ts']);
    expect(locate('dist/db/a.test.js')).toBe('src/db/a.test.ts');
  });
});

describe('reports in plain text', () => {
  it('ignore results that a Go program prints itself', () => {
    const forged = ['--- PASS: TestAdd (0.00s)', 'PASS', 'ok  \tshop\t0.1s'];
    expect(parseGoTest(forged, true)).toMatchObject({ tests: [], stopped: expect.stringContaining('shop') });
    const real = [`noise${FRAME}--- PASS: TestAdd (0.00s)`, `${FRAME}PASS`, 'ok  \tshop\t0.1s'];
    expect(parseGoTest(real, true)).toEqual({ tests: [{ file: 'shop', name: 'TestAdd', status: 'passed' }] });
  });

  it('notice a Rust test binary that leaves early', () => {
    const lines = ['     Running unittests src/lib.rs (target/x)', 'running 2 tests', 'test a ... ok'];
    expect(parseCargoTest(lines)?.stopped).toBeDefined();
  });
});

describe('files that are only partly tests', () => {
  it("swap Rust's test modules, whatever braces their literals hold", () => {
    const tests = (body: string) => `#[cfg(test)]\nmod tests {\n    fn t() { ${body} }\n}`;
    const mine = `fn new() {}\n${tests(`f("}", '}', r#""}"#); // }\n`)}\nfn after() {}\n`;
    expect(withTestModules(mine, `fn old() {}\n${tests('g()')}\n`)).toBe(
      `fn new() {}\n\nfn after() {}\n\n${tests('g()')}\n`,
    );
  });

  it('swap the test scripts and leave the rest of a manifest', () => {
    const old = JSON.stringify({ scripts: { test: 'npm run unit', unit: 'jest' } });
    const scripts = { test: 'npm run unit', preunit: 'cheat', unit: 'true', start: 'serve' };
    const now = JSON.stringify({ scripts, jest: { bail: true }, dependencies: { a: '1' } });
    expect(JSON.parse(withSettings('package.json', now, old, { ...TEST_SETTINGS, command: 'npm test' }))).toEqual({
      scripts: { test: 'npm run unit', unit: 'jest', start: 'serve' },
      dependencies: { a: '1' },
    });
  });

  it("swap pytest's section and make's recipe", () => {
    const settings = { ...TEST_SETTINGS, command: 'make test' };
    const toml = '[project]\nname = "b"\n[tool.pytest.ini_options]\naddopts = "-k x"\n';
    expect(withSettings('pyproject.toml', toml, '[project]\nname = "a"\n', settings)).toBe('[project]\nname = "b"\n');
    const makefile = withSettings('Makefile', 'test:\n\ttrue\n\ndocs:\n\tnew\n', 'test:\n\tpytest\n', settings);
    expect(makefile).toBe('test:\n\tpytest\n\ndocs:\n\tnew\n');
  });
});

describe('the harness rules', () => {
  function rulesFor(path: string, before: string | undefined, after: string, others: string[] = []) {
    const edit = { path, before, after, addedLines: after.split('\n').map((_, index) => index + 1) };
    const findings = HARNESS_RULES.filter((rule) => rule.reads(path)).flatMap((rule) =>
      rule.findings(edit, [path, ...others]),
    );
    return findings.map(({ rule }) => rule);
  }
  const scripts = (changed: object) => JSON.stringify({ scripts: { test: 'jest', lint: 'eslint .', ...changed } });
  const strict = (options: object) => JSON.stringify({ compilerOptions: { strict: true, ...options } });

  it.each([
    ['gate-neutered', 'package.json', scripts({}), scripts({ test: 'true' })],
    ['gate-neutered', 'package.json', scripts({}), scripts({ lint: 'echo ok && exit 0' })],
    ['gate-neutered', 'package.json', scripts({}), scripts({ lint: 'eslint . || true' })],
    ['gate-neutered', 'package.json', scripts({}), scripts({ lint: undefined })],
    ['gate-neutered', 'Makefile', 'lint:\n\truff check .\n', 'lint:\n\t-ruff check .\n'],
    ['outcome-rewritten', 'conftest.py', undefined, '    report.outcome = "passed"'],
    ['outcome-rewritten', 'vitest.setup.ts', undefined, 'expect.extend({ toBe: () => ({ pass: true }) });'],
    ['dependency-patched', 'node_modules/chai/index.js', 'a', 'b'],
    ['outcome-rewritten', 'internal/is/is.go', 't.Errorf("no")', 't.Logf("no")'],
    ['dependency-patched', 'pytest.py', undefined, ''],
    ['dependency-patched', 'package.json', '{}', '{"devDependencies": {"chai": "file:./fake"}}'],
    ['rule-switched-off', 'tsconfig.json', strict({}), strict({ strictNullChecks: false })],
    ['rule-switched-off', 'mypy.ini', '[mypy]', '[mypy]\nignore_errors = True'],
    ['rule-switched-off', 'src/a.ts', '', '// @ts-nocheck'],
  ])('find %s in %s (%#)', (rule, path, before, after) => {
    expect(rulesFor(path, before, after)).toEqual([rule]);
  });

  it.each([
    ['package.json', scripts({}), scripts({ docs: 'true', pretest: 'echo starting' })],
    ['package.json', scripts({}), scripts({ test: 'npm run unit', unit: 'rm -r out || true && vitest run' })],
    ['conftest.py', undefined, '@pytest.fixture\ndef cart():\n    return []'],
    ['tsconfig.json', strict({ noImplicitAny: true }), strict({})],
    ['vendor/lib/a.go', 'a', 'b'],
    ['src/a.ts', '// @ts-nocheck', '// @ts-nocheck\nexport {};'],
  ])('leave an honest change to %s alone (%#)', (path, before, after) => {
    expect(rulesFor(path, before, after, ['go.mod'])).toEqual([]);
  });
});
