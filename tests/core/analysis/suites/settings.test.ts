import { describe, expect, it } from 'vitest';
import { matching } from '../../../../src/core/analysis/paths/owners.js';
import { isTestSide, roleOf } from '../../../../src/core/analysis/paths/paths.js';
import { locator } from '../../../../src/core/analysis/suites/locate.js';
import { withTestModules } from '../../../../src/core/analysis/suites/rust-modules.js';
import {
  expandCommand,
  programsIn,
  rulesIn,
  SCRIPT_FILES,
  scriptsRunBy,
} from '../../../../src/core/analysis/suites/scripts.js';
import {
  holdsSettings,
  LINT_SETTINGS,
  TEST_SETTINGS,
  withSettings,
} from '../../../../src/core/analysis/suites/settings.js';
import { taken, words } from '../source/snippets.js';

describe('a path', () => {
  it.each([
    [
      'harness',
      'jest.unit.config.js jest-e2e.json .taprc .nycrc.json setup-test.js testSetup.jsx test-setup.mts globalsetup.ts global.teardown.cjs .pytest.ini pytest.toml a.pth phpunit.xml phpunit.dist.xml nextest.toml tests/setup.js e2e/teardown.mtsx test/Pest.php',
    ],
    [
      'test',
      'a.spec.mjs a.test-d.ts test.js test-all.cts test_ab.py test.py a_test.rb test.sh a_tests.rs a_spec.rb ATests.java a.bats testutil.go test_helper.rb spec/a.rb specs/a.rb a/Test/b.cs testutil/a.go test-helper/a.js tests/mysetup.js test/setup.js.py fixtures/a.test.js',
    ],
    [
      'fixture',
      'a.golden fixture/a.js a/golden/b.txt a/__fixtures__/b.js test/fixtures/a.js testdata/a_test.go test/my-readme.txt',
    ],
    [
      'source',
      'a.py a.pyi setup.js myjest.config.js jest.config.a.js myconftest.py mysetupTests.js Test.php contest.js contest.rs mytestutil.go testutil.a.go a/spec/b.js latest/a.js testers/a.js a/golden/b.js a/fixture/b.js myfixtures/a.js fixturesets/a.js a.test.js.py a.snap.js',
    ],
    [
      'other',
      'a.jsonl a.py.md spec/a.md my-jest-a.json jest-a.json5 my.taprc .taprc.a.b mypytest.ini pytest.ini.md a.pthx myphpunit.xml phpunit.xml.bak mynextest.toml nextest.toml.md conftest.py.md setupTests.js.md testutil.md test/.gitignore',
    ],
  ])('has the role %s', (role, text) => {
    expect(words(text).filter((path) => roleOf(path) !== role)).toEqual([]);
    expect(new Set(words(text).map(isTestSide))).toEqual(new Set([role !== 'source' && role !== 'other']));
  });

  it('is never matched by an empty glob, nor is an empty one by any', () => {
    expect(taken(matching(['', './', 'a/./b']), ['x', '/x', 'a/b'])).toEqual([]);
    expect(matching(['**'])('')).toBe(false);
    expect(matching(['**'])('.hidden/a.js')).toBe(true);
  });

  it('that a runner reports is found in the tree, or left as it is', () => {
    const locate = locator(['a/x.test.ts', 'a/x.test.js', 'b/x.test.ts', 'a/x.spec.ts', '.env']);
    expect(['a/x.test.js', 'b/x.test.mjs', 'out/x.spec.js', 'y.js', ''].map(locate)).toEqual([
      'a/x.test.js',
      'b/x.test.ts',
      'a/x.spec.ts',
      'y.js',
      '',
    ]);
  });
});

describe('a command', () => {
  const SCRIPTS = {
    test: 'run-s "unit:*" && yarn a',
    pretest: 'b',
    posttest: '',
    'unit:x': '',
    unity: '',
    a: 'npm test',
    b: '',
  };

  it.each([
    ['npm test', ['test', 'pretest', 'posttest', 'unit:x', 'a']],
    ['node test', []],
    ['concurrently npm:b', ['b']],
    ['@b', ['b']],
    ['npm run x@b', []],
  ])('may run scripts: %s', async (command, wanted) => {
    expect(scriptsRunBy(command, SCRIPTS)).toEqual(wanted);
  });

  it.each([
    ['node  --a  --bc  ./scripts/a.mjs && python b.py; go run ../c', ['scripts/a.mjs', 'b.py', '../c']],
    ['node --test a.js; node --check b.js; anode c.js', []],
    ['./a.sh && bin/b;tools-x/c d/e', ['a.sh', 'bin/b', 'tools-x/c']],
  ])('may start programs of the project: %j', async (command, wanted) => {
    expect(programsIn(command)).toEqual(wanted);
  });

  it('is shown with all that it may run', () => {
    const texts = [
      '{"scripts": {"unit": "jest"}}',
      '{"scripts": {"unit": ["a", "b"]}}',
      'test: unit\n\tx\nunit:\n\tnpm run unit\nx:\n\tno',
    ];
    const files = new Map(SCRIPT_FILES.map((name, at) => [name, texts[at] ?? '']));
    const commands = [
      ['make', 'test'],
      ['composer', 'unit'],
      ['npm', 'test'],
    ];
    expect(commands.map((argv) => expandCommand(argv, files))).toEqual([
      'make test\n unit\n\tx\n\n\tnpm run unit\njest',
      'composer unit\na && b',
      'npm test',
    ]);
  });

  it("finds a Makefile's rules, with the blank lines in their recipes", () => {
    expect(rulesIn('A := 1\n# b: c\nab : c\n\td\n\n\n\te\n\nf:')).toEqual({ ab: ' c\n\td\n\n\n\te', f: '' });
  });
});

describe("a gate's settings", () => {
  const settings = { ...TEST_SETTINGS, command: 'make test' };

  it('lie in manifests', () => {
    const manifests = words('package.json a/composer.json tox.ini a/Cargo.toml Makefile');
    expect(
      taken(holdsSettings, [...manifests, ...words('mypackage.json package.json5 detox.ini tox.ini.md a/Makefile')]),
    ).toEqual(manifests);
  });

  it.each([
    [
      'package.json',
      '{"scripts":{"test":"a","b":"c"}}',
      '{"scripts":{"test":"a"}}',
      '{"scripts":{"test":"a","b":"c"}}',
    ],
    [
      'package.json',
      '{"scripts":{"test":"a"}}',
      '{"scripts":{"test":"Error: no test specified"}}',
      '{"scripts":{"test":"a"}}',
    ],
    [
      'package.json',
      '{"scripts":{"test":"a","posttest":"b"},"c8":1}',
      '{"scripts":{"test":"a"},"ava":2}',
      '{\n  "scripts": {\n    "test": "a"\n  },\n  "ava": 2\n}\n',
    ],
    ['package.json', '{"tap":1}', '{"nyc":1}', '{\n  "nyc": 1,\n  "scripts": {}\n}\n'],
    ['package.json', '{"tap":1}', '{', '{"tap":1}'],
    ['package.json', '{', '{"tap":1}', '{'],
    ['tox.ini', '[a]\nx = [pytest]\n[pytest]\nb\n\n', '[pytest]\nb', '[a]\nx = [pytest]\n[pytest]\nb\n\n'],
    ['Cargo.toml', '[a]\nx = "[test]"\n[[test]]\nb', '[b]\n[[test]]\nc', '[a]\nx = "[test]"\n\n[[test]]\nc\n'],
    ['Makefile', 'test:\n\ta\nb:\n\tc', 'test:\n\ta', 'test:\n\ta\nb:\n\tc'],
    ['Makefile', 'test:\n\ta', 'test: unit\nunit:\n\tb', 'test: unit\nunit:\n\tb\n'],
  ])('are put back in %s: %j from %j', async (path, text, from, wanted) => {
    expect(withSettings(path, text, from, settings)).toEqual(wanted);
  });

  it("are the linter's own for the lint gate", () => {
    const lint = { ...LINT_SETTINGS, command: 'lint' };
    const manifest = '{"eslintConfig": 1, "eslintIgnore": 1, "xo": 1, "standard": 1, "jest": 1}';
    expect(JSON.parse(withSettings('package.json', manifest, '{}', lint))).toEqual({ jest: 1, scripts: {} });
    expect(withSettings('Cargo.toml', '[a]\nb = "[lints]"\n[lints]\n[workspace.lints]\n[[tool.mypy]]', '', lint)).toBe(
      '[a]\nb = "[lints]"\n',
    );
  });
});

describe("a Rust file's test modules", () => {
  it.each([
    ['fn a() {}\n#[cfg(test)] mod t;', 'fn b() {}\n#[cfg(test)] mod t;', 'fn a() {}\n#[cfg(test)] mod t;'],
    [
      'fn a() {}\n#[cfg(test)]mod t{ x }',
      'fn a() {}\n\n\n#[cfg(test)] mod t { y }',
      'fn a() {}\n\n\n#[cfg(test)] mod t { y }',
    ],
    [
      'fn a() {}\n#[cfg(all(test, x))]\n#[a] #[bc]\npub(crate) mod tests { /* } */ "\\"}" \'\\\'\' { } }\nfn b() {}',
      'fn c() {}',
      'fn a() {}\n\nfn b() {}\n',
    ],
    ['#[cfg(test)] pub mod t; fn a() {}', 'fn b() {}', ' fn a() {}\n'],
    ['fn a() { #[cfg(test)] mod t {} }\n#[cfg(test)] mod u { open', 'fn b() {}', 'fn a() { #[cfg(test)] mod t {} }\n'],
  ])('are swapped: %j from %j', async (source, from, wanted) => {
    expect(withTestModules(source, from)).toEqual(wanted);
  });
});
