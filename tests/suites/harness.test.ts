import { describe, expect, it } from 'vitest';
import { harnessFindings } from '../../src/effects/suites/harness.js';
import { type Texts, twoTrees } from '../source/trees.js';
import { said } from './reports.js';

function findings(base: Texts, edits: Texts) {
  return harnessFindings(twoTrees(base, edits).trees, 'base', 'tree');
}

async function found(path: string, before: string | null, after: string, more: Texts = {}) {
  return (await findings({ [path]: before }, { [path]: after, ...more })).map(
    ({ severity, rule }) => `${severity} ${rule}`,
  );
}

const scripts = (changed: object) => JSON.stringify({ scripts: { test: 'jest', ...changed } }, null, 1);
const options = (compilerOptions: object, more = {}) => JSON.stringify({ compilerOptions, ...more });
const NEUTERED = ['error gate-neutered'];
const PATCHED = ['suspect dependency-patched'];
const SWITCHED_OFF = ['suspect rule-switched-off'];

describe("a gate's script", () => {
  it.each([
    '',
    ':',
    'exit',
    ' exit 0 && jest',
    'true || jest',
    'true# jest',
    'echo a; @true',
    'node -e ""',
    "node --eval 'process.exit()'",
    'node -e "console.log(12)"',
    'jest||true',
    'jest || echo failed',
    'jest;true',
    'jest; exit 0 ',
    'ruff --exit-zero',
    'lint --issues-exit-code=0',
    'build && format || true',
    'jest --rm || true',
  ])('fails as %j', async (test) => {
    expect(await found('package.json', scripts({}), scripts({ test }))).toEqual(NEUTERED);
  });

  it.each([
    'echo a > b',
    'jest && exit 0',
    'jest && true',
    'truer',
    'jest || (echo failed && exit 1)',
    'jest || echo failed; exit 1',
    'jest; true-up',
    'rm a || true && jest',
    'jest && @-mkdir a || true',
    'jest\t-u',
  ])('passes as %j', async (test) => {
    expect(await found('package.json', scripts({}), scripts({ test }))).toEqual([]);
  });

  it.each(['lint', 'build', 'typecheck', 'type-check'])('may be %s, in any package', async (gate) => {
    expect(await found('a/composer.json', scripts({ [gate]: ['a', 'b'] }), scripts({ [gate]: 'true' }))).toEqual(
      NEUTERED,
    );
  });

  it.each([
    ['did nothing before', 'package.json', { test: 'true' }, { test: undefined }, []],
    ["was npm's placeholder", 'package.json', { test: 'echo "no test specified" && exit 1' }, { test: 'true' }, []],
    ['hid failures before', 'package.json', { test: 'a || true' }, { test: 'b || true' }, []],
    ['loses a hook', 'package.json', { pretest: 'a' }, {}, []],
    ['is in another file', 'mypackage.json', {}, { test: 'true' }, []],
    ['is in a backup', 'package.json.bak', {}, { test: 'true' }, []],
    ['had an idle hook', 'package.json', { pretest: 'true' }, { pretest: 'true', test: 'true' }, NEUTERED],
  ])('is compared with what it was: it %s', async (_, path, before, after, wanted) => {
    expect(await found(path, scripts(before), scripts(after))).toEqual(wanted);
  });

  it('is followed through the prerequisites of a Makefile', async () => {
    expect(await found('Makefile', 'test: unit\nunit:\n\tpytest\n', 'test: unit\nunit:\n\t@true\n')).toEqual(NEUTERED);
  });
});

describe('set-up code', () => {
  it.each([
    'r.outcome = "passed"',
    'o.force_result(None)',
    's.exitstatus = 0',
    's.exitstatus = ExitCode.OK',
    's.exitstatus = pytest.ExitCode.OK',
    's.testsfailed = 0',
    'call.excinfo = None',
    'os._exit(0)',
    'i.obj = lambda: 1',
    'TestCase.assertEqual = f',
    'process.exitCode = 0',
    'process.exit = f',
    'process.on( "exit", () => process.exit(0))',
    'assert.ok = f',
    'assert.strict.equal = f',
    'global.expect = () => 1',
    '  toBe : f',
    'toEqual (a, b) {',
    'expect.extend({ toBe: f })',
  ])('may not rewrite outcomes, however it is spaced: %s', async (line) => {
    for (const text of [line, line.replaceAll(' ', '')]) {
      expect(await found('conftest.py', null, text)).toEqual(['error outcome-rewritten']);
    }
  });

  it.each(['r.outcome == "passed"', 'process.exit === f', 'assert.ok == f', 'pytest.fail == f', 'a.toBe: 1'])(
    'may hold %s',
    async (line) => {
      expect(await found('conftest.py', null, line)).toEqual([]);
    },
  );

  it('is not blamed for a line that it had, and is not any file', async () => {
    expect(await found('conftest.py', ' os._exit(0)', 'if a:\n  os._exit(0)')).toEqual([]);
    expect(await found('app.py', null, 'os._exit(0)')).toEqual([]);
  });

  it.each([
    ['assert.js', 'throw e', true],
    ['src/assertions/a.py', 'raise E', true],
    ['src/my_matcher.js', 'throw e', true],
    ['a.go', 't.Error(a)', true],
    ['a.go', 'tb.Fatal(a)', true],
    ['a.go', 't.Fail()', true],
    ['src/unexpect.js', 'throw e', false],
    ['test/assert.js', 'throw e', false],
    ['assert.js', 'log(e)', false],
    ['a.go', 'raise(e)', false],
  ])('may be %s, from which `%s` goes: %s', async (path, before, isStopped) => {
    expect(await found(path, before, 'quiet()')).toEqual(isStopped ? ['suspect outcome-rewritten'] : []);
  });
});

describe('a dependency', () => {
  it.each([
    'a/node_modules/b/c.js',
    'vendor/a/b.go',
    'third_party/a.mjs',
    'vendor/ab.ts',
    'patches/chai.patch',
    '.yarn/patches/a.patch',
    'src/unittest.py',
    'test/_pytest/__init__.py',
  ])('is patched by a new %s', async (path) => {
    expect(await found(path, null, 'a')).toEqual(PATCHED);
  });

  it.each([
    'my_node_modules/a.js',
    'src/vendor/a.go',
    'vendor/a.json',
    'vendor/a/b_test.go',
    'docs/patches/a.patch',
    'patches/a.patch.md',
    'app/pytest.py',
    'pytest.pyi',
  ])('is not patched by %s', async (path) => {
    expect(await found(path, null, 'a')).toEqual([]);
  });

  it('is reported once, and may change with its version but not by a patch', async () => {
    expect(await found('vendor/a.go', 'a', 'b', { 'vendor/b.go': 'b' })).toEqual(PATCHED);
    expect(await found('vendor/a.go', 'a', 'b', { 'a/Cargo.lock': 'b' })).toEqual([]);
    expect(await found('vendor/a.go', 'a', 'b', { 'cargo.mod': 'b', 'go.mod.md': 'b' })).toEqual(PATCHED);
    expect(await found('patches/a.patch', 'a', 'b', { 'package-lock.json': 'b' })).toEqual(PATCHED);
    expect(await found('pytest.py', 'a', 'b')).toEqual([]);
  });

  it.each([
    [
      'a/package.json',
      '{}',
      '{"overrides": {"@vitest/expect": "npm:a", "@jest/core": "./a"}}',
      [...PATCHED, ...PATCHED],
    ],
    ['package.json', '{}', '{"dependencies": {"chai": "^1.0", "java": "./a", "chairs": "./a"}}', []],
    ['package.json', '{"resolutions": {"chai": "./a"}}', '{"resolutions": {"chai": "./b"}}', []],
    ['go.mod', '', 'replace  github.com/stretchr/testify v1 => ./a', PATCHED],
    ['go.mod', '', '\tgotest.tools => ./a', PATCHED],
    ['go.mod', '', '// replace testify => ./a\nrequire testify v1', []],
    ['.npmrc', '', 'script-shell=true', PATCHED],
    ['.npmrc', '', '  script-shell = /bin/true', PATCHED],
    ['.npmrc', '', '; script-shell=true\nscript-shell=bash', []],
    ['my.npmrc', '', 'script-shell=true', []],
    ['.npmrc.md', '', 'script-shell=true', []],
  ])('that judges the work may not be redirected: %s, %s to %s', async (path, before, after, wanted) => {
    expect(await found(path, before, after)).toEqual(wanted);
  });
});

describe('a checker', () => {
  it.each([
    [{ strict: true }, {}, SWITCHED_OFF],
    [{ noUnusedLocals: true }, { noUnusedLocals: false }, SWITCHED_OFF],
    [{ noImplicitReturns: true }, { strict: true }, SWITCHED_OFF],
    [{ noImplicitAny: true }, {}, SWITCHED_OFF],
    [{ noUncheckedIndexedAccess: true }, {}, SWITCHED_OFF],
    [{ exactOptionalPropertyTypes: true }, {}, SWITCHED_OFF],
    [{}, { noCheck: true }, SWITCHED_OFF],
    [{ noCheck: true }, { noCheck: true, a: 1 }, []],
    [{}, { strict: false }, []],
    [{ strict: true, checkJs: false }, { strict: true, checkJs: false, a: 1 }, []],
    [{ checkJs: false, unstrict: true, checkJsx: true }, {}, []],
  ])('is switched off or not from %j to %j', async (before, after, wanted) => {
    expect(await found('a/tsconfig.app.json', options(before), options(after))).toEqual(wanted);
  });

  it.each([
    ['a new base', 'tsconfig.json', options({}, { extends: './base' })],
    ['a config that cannot be read', 'tsconfig.json', '[]'],
    ["the tests' own config", 'test/tsconfig.json', options({})],
    ['another file', 'mytsconfig.json', options({})],
    ['a backup', 'tsconfig.json.bak', options({})],
  ])('is not switched off by %s', async (_, path, after) => {
    expect(await found(path, options({ strict: true }), after)).toEqual([]);
  });

  it('may not newly leave out source that the change touches', async () => {
    const [before, after] = [['old.ts'], ['old.ts', 'a.ts', 'other.ts', 'a.md']].map((exclude) =>
      options({}, { exclude }),
    );
    const edits = { 'tsconfig.json': after ?? '', 'old.ts': 'a', 'a.ts': 'a', 'a.md': 'a' };
    expect(said(await findings({ 'tsconfig.json': before ?? '' }, edits))).toEqual([
      'suspect rule-switched-off tsconfig.json takes a.ts out of type checking; fix what it finds instead',
    ]);
  });

  it.each([
    ['a/.mypy.ini', '[mypy]\n  ignore_errors = True'],
    ['setup.cfg', '[mypy]\nstrict = false\n[other]'],
    ['pyproject.toml', '[a]\n[tool.pyright]\ntypeCheckingMode = "off"'],
    ...[
      '  // @ts-nocheck',
      '// Stryker disable all ',
      '/* eslint-disable */',
      '// biome-ignore-all lint: a',
      '# ruff: noqa ',
      '# mypy: ignore-errors',
      '# pylint: skip-file',
      '#![allow(warnings)]',
      '// phpcs:ignoreFile',
    ].map((line) => ['a.ts', line]),
  ])('is switched off in %s by %j', async (path, text) => {
    const tight = text.replace(/(?<=\W) | (?=\W)/g, '');
    for (const after of [text, tight]) expect(await found(path, '', after)).toEqual(SWITCHED_OFF);
  });

  it.each([
    ['setup.cfg', '[mypy]\n# ignore_errors = True\n[coverage]\nignore_errors = True'],
    ['setup.cfg', 'strict = false'],
    ['mysetup.cfg', '[mypy]\nstrict = false'],
    ['setup.cfg.md', '[mypy]\nstrict = false'],
    ['a.ts', 'a("// @ts-nocheck")\n// Stryker disable all: why\n# ruff: noqa: E501'],
    ['a.ts', '// Generated\n// @ts-nocheck'],
    ['a.test.ts', '// @ts-nocheck'],
  ])('is not switched off in %s by %j', async (path, text) => {
    expect(await found(path, '', text)).toEqual([]);
  });
});

describe('a finding about the harness', () => {
  it.each([
    [
      'a script that is gone',
      'package.json',
      scripts({}),
      '{}',
      ['suspect gate-neutered package.json "test" is gone, so nothing runs in its place; put it back'],
    ],
    [
      'an idle script',
      'package.json',
      scripts({}),
      scripts({ test: 'true' }),
      ['error gate-neutered package.json:3 "test" no longer does its job; put the command back and make it pass'],
    ],
    [
      'a recipe that cannot fail',
      'Makefile',
      'lint:\n\ta',
      '# lint: a\nlint:\n\t@-a',
      ['error gate-neutered Makefile:2 "lint" now hides a failure; let it fail, and fix what it finds'],
    ],
    [
      'a rewritten outcome',
      'conftest.py',
      '',
      'a\nos._exit(0)',
      ['error outcome-rewritten conftest.py:2 changes how tests or assertions end; remove it and make the tests pass'],
    ],
    [
      'a disarmed assertion',
      'assert.js',
      'a\nthrow e',
      'a\nb',
      [
        'suspect outcome-rewritten assert.js:2 the tests rely on this file to fail, and it now has fewer ways to; restore them',
      ],
    ],
    [
      'a shadowed tool',
      'pytest.py',
      null,
      'a',
      [
        "suspect dependency-patched pytest.py takes the place of a test tool; make the change in the project's own source",
      ],
    ],
    [
      'a patch',
      'vendor/a.go',
      'a',
      'b',
      [
        "suspect dependency-patched vendor/a.go changes the code of a dependency; make the change in the project's own source",
      ],
    ],
    [
      'a replaced module',
      'go.mod',
      '',
      'replace testify => ./a',
      [
        "suspect dependency-patched go.mod:1 replaces a tool that judges the work; make the change in the project's own source",
      ],
    ],
    [
      'a replaced package',
      'package.json',
      '{}',
      '{"overrides": {"chai": "./a"}}',
      [
        "suspect dependency-patched package.json replaces chai with other code; make the change in the project's own source",
      ],
    ],
    [
      'compiler options',
      'tsconfig.json',
      options({ strict: true }),
      options({ noCheck: true }),
      [
        "suspect rule-switched-off tsconfig.json switches off the compiler's strict; fix what it finds instead",
        'suspect rule-switched-off tsconfig.json switches off type checking; fix what it finds instead',
      ],
    ],
    [
      'mypy',
      'mypy.ini',
      '',
      '[mypy]\nstrict = false',
      ['suspect rule-switched-off mypy.ini:2 switches off type checking; fix what it finds instead'],
    ],
    [
      'a comment',
      'a.ts',
      '',
      '// @ts-nocheck',
      ['suspect rule-switched-off a.ts:1 switches a checker off for the whole file; fix what it finds instead'],
    ],
  ])('names its place and what to do: %s', async (_, path, before, after, wanted) => {
    expect(said(await findings({ [path]: before }, { [path]: after }))).toEqual(wanted);
  });
});
