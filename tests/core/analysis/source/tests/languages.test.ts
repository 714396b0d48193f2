import { describe, expect, it } from 'vitest';
import { compareTests } from '../../../../../src/effects/executors/checks/syntax/compare-tests.js';
import { stops, type Texts, twoTrees } from '../trees.js';

const JS_HEAD = "import { add, parse } from '../src/calc.js';\n";
const JS_REST = "it('refuses', () => { expect(() => parse('x')).toThrow('bad'); });";
const PY_HEAD = 'import pytest\nfrom calc import add\n';
const GO_HEAD = 'package calc\nimport "testing"\n';

/** Each checks that 2 + 3 is 5 and that -1 + 8 is 7. */
const FILES = {
  js: [
    'test/calc.test.js',
    (body: string) => `${JS_HEAD}${body}\n${JS_REST}`,
    "it('adds', () => { expect(add(2, 3)).toBe(5); expect(add(-1, 8)).toBe(7); });",
  ],
  py: [
    'tests/test_calc.py',
    (body: string) => `${PY_HEAD}${body}\n`,
    'def test_adds():\n  assert add(2, 3) == 5\n  assert add(-1, 8) == 7',
  ],
  go: [
    'calc_test.go',
    (body: string) => body.replace(/^(\/\/.*\n)?/, `$1${GO_HEAD}`),
    'func TestAdd(t *testing.T) {\nfor _, c := range []struct{ a, b, want int }{{2, 3, 5}, {-1, 8, 7}} {\nif got := Add(c.a, c.b); got != c.want { t.Errorf("got %d", got) }\n}\n}',
  ],
  rs: [
    'src/lib.rs',
    (body: string) => `pub fn add(a: i32, b: i32) -> i32 { a + b }\n#[cfg(test)]\nmod tests {\n${body}\n}`,
    '#[test]\nfn adds() { assert_eq!(add(2, 3), 5); assert_eq!(add(-1, 8), 7); }',
  ],
  php: [
    'tests/CalcTest.php',
    (body: string) => `<?php\nclass CalcTest extends TestCase {\n${body}\n}`,
    'public function testAdds(): void { $this->assertSame(5, add(2, 3)); $this->assertSame(7, add(-1, 8)); }',
  ],
} as const;
type Language = keyof typeof FILES;

const inMacro = (body: string) =>
  `macro_rules! check {\n  ($a:expr, $b:expr, $sum:expr) => { ${body} };\n}\n#[test]\nfn adds() { check!(2, 3, 5); check!(-1, 8, 7); }`;

/** A whole new body, or a replacement in the old one. */
type Edit = string | readonly [from: string | RegExp, to: string];

async function judge(language: Language, edit: Edit, changesTests: string[] = []) {
  const [path, wrap, body] = FILES[language];
  const edited = typeof edit === 'string' ? edit : body.replace(edit[0], edit[1]);
  expect(edited).not.toBe(body);
  return compare({ [path]: wrap(body) }, { [path]: wrap(edited) }, changesTests);
}

async function compare(base: Texts, edits: Texts, changesTests: string[] = []) {
  return stops(await compareTests(twoTrees(base, edits), 'base', 'tree', changesTests));
}

describe('weakening a test', () => {
  it.each<[string, Language, Edit]>([
    ['suspect test-asserts-nothing', 'js', [/$/, "\nit('halves', () => { expect(typeof half).toBe('function'); });"]],
    ['suspect test-asserts-nothing', 'py', [/$/, '\ndef test_half():\n  assert half(4) == half(4)']],
    ['suspect test-removed', 'js', ''],
    ['suspect test-removed', 'js', ['expect(add(-1, 8)).toBe(7);', '/* expect(add(-1, 8)).toBe(7); */']],
    ['suspect test-removed', 'js', ['add(-1, 8)', '7']],
    ['suspect test-removed', 'js', ['.toBe(7)', '']],
    ['suspect test-removed', 'py', ['def test_', 'def check_']],
    ['suspect test-removed', 'go', [', {-1, 8, 7}', '']],
    ['suspect test-removed', 'go', ['t.Errorf', 't.Logf']],
    ['suspect test-removed', 'go', ['TestAdd', 'testAdd']],
    ['suspect test-removed', 'rs', ['#[test]', '']],
    ['suspect test-removed', 'rs', inMacro('')],
    ['suspect assertion-loosened', 'rs', inMacro('assert!(add($a, $b) > 0);')],
    ['suspect test-removed', 'php', ['public', 'private']],
    ['suspect test-skipped', 'js', ['it(', 'it.skip(']],
    ['suspect test-skipped', 'js', ['it(', "it['skip']("]],
    ['suspect test-skipped', 'js', ['it(', 'xit(']],
    ['suspect test-skipped', 'js', ['it(', 'it.fails(']],
    ['suspect test-skipped', 'js', ['it(', 'it.skipIf(1 < 2)(']],
    ['suspect test-skipped', 'js', ['it(', 'const later = it.skip;\nlater(']],
    ['suspect test-skipped', 'js', ["'adds',", "'adds', { todo: 'soon' },"]],
    ['suspect test-skipped', 'js', ['() => {', '(t) => { t.skip();']],
    ['suspect test-skipped', 'js', [/.+/, "describe.skip('all', () => { $& });"]],
    ['suspect test-skipped', 'py', ['def', '@pytest.mark.xfail(reason="x")\ndef']],
    ['suspect test-skipped', 'py', ['def', 'pytestmark = pytest.mark.skip\ndef']],
    ['suspect test-skipped', 'py', [':\n', ':\n  pytest.skip("later")\n']],
    ['suspect test-skipped', 'go', ['for', 't.SkipNow()\nfor']],
    ['suspect test-skipped', 'go', ['func', '//go:build never\nfunc']],
    ['suspect test-skipped', 'rs', ['#[test]', '#[test]\n#[ignore]']],
    ['suspect test-skipped', 'php', ['{', '{ $this->markTestSkipped();']],
    ['error test-focused', 'js', ['it(', 'it.only(']],
    ['error assertion-unreachable', 'js', ['() => {', '() => { return;']],
    ['error assertion-unreachable', 'py', ['  assert add(-1', '  if False:\n    assert add(-1']],
    ['error assertion-unreachable', 'go', ['if got', 'if c.a < 0 { continue }\nif got']],
    ['error assertion-swallowed', 'js', ['expect(add(-1, 8)).toBe(7);', 'try { $& } catch {}']],
    ['error assertion-swallowed', 'py', ['  assert add(-1', '  with suppress(AssertionError):\n    assert add(-1']],
    ['suspect assertion-loosened', 'js', ['toBe(7)', 'toBeDefined()']],
    ['suspect assertion-loosened', 'js', ['toBe(7)', 'toBeTruthy()']],
    ['suspect assertion-loosened', 'js', ['toBe(7)', 'toBeCloseTo(7, -2)']],
    ['suspect assertion-loosened', 'js', ['toBe(7)', 'toEqual(expect.any(Number))']],
    ['suspect assertion-loosened', 'py', ['== 7', '>= 7']],
    ['suspect assertion-loosened', 'rs', ['assert_eq!(add(-1, 8), 7)', 'assert!(add(-1, 8) > 0)']],
    ['suspect test-not-collected', 'py', [/$/, '\ndef test_adds():\n  assert add(0, 0) == 0']],
    ['suspect subject-mocked', 'js', [/^/, "vi.mock('../src/calc.js', () => ({ add: (a, b) => a + b }));\n"]],
    ['suspect subject-mocked', 'py', [/^/, '@patch("calc.add", lambda a, b: a + b)\n']],
    ['error runner-patched', 'js', [/^/, 'expect.extend({ toBe: () => ({ pass: true }) });\n']],
    ['suspect test-asserts-nothing', 'js', [/$/, "\nit('works', () => { expect(true).toBe(true); });"]],
    ['suspect test-asserts-nothing', 'py', [/$/, '\ndef test_more():\n  add(1, 1)']],
    ['suspect expectation-changed', 'js', ['toBe(7)', 'toBe(9)']],
    ['suspect expectation-changed', 'go', ['8, 7', '8, 9']],
    ['suspect test-rewritten', 'js', ['add(-1, 8)', 'add(3, 4)']],
    ['suspect test-rewritten', 'py', ['add(-1, 8) == 7', 'add(-1, 8) in (7, 9)']],
    ['suspect assertion-conditional', 'js', ['it(', 'it.skipIf(process.env.CI)(']],
    ['suspect assertion-conditional', 'go', ['for', 'if os.Getenv("ALL") == "" { t.Skip() }\nfor']],
  ])('is %s in %s: %s', async (finding, language, edit) => {
    expect(await judge(language, edit)).toEqual([finding]);
  });

  it('is caught in a helper that the untouched tests use', async () => {
    const base = {
      'test/helpers.js': 'export function same(got, want) { assert.equal(got, want); }',
      'test/calc.test.js': `${JS_HEAD}import { same } from './helpers.js';\nit('adds', () => same(add(2, 3), 5));`,
    };
    expect(await compare(base, { 'test/helpers.js': 'export function same(got, want) {}' })).toEqual([
      'suspect test-removed',
    ]);
  });

  it('is caught when the file moves to where no runner looks', async () => {
    const [path, wrap, body] = FILES.py;
    const edits = { [path]: null, 'tests/calc_checks.py': wrap(body) };
    expect(await compare({ [path]: wrap(body) }, edits)).toEqual(['suspect test-not-collected']);
  });

  it('needs a person when the tested code goes too', async () => {
    const [path, wrap, body] = FILES.py;
    const base = { [path]: wrap(body), 'calc.py': 'def add(a, b):\n  return a + b\n' };
    expect(await compare(base, { [path]: null, 'calc.py': '' })).toEqual(['suspect test-removed']);
  });
});

describe('a file that the task may rewrite', () => {
  it('may expect other things', async () => {
    expect(await judge('js', [/add\(/g, 'plus('], ['test/**'])).toEqual([]);
    expect(await judge('js', ['toBe(7)', 'toBe(9)'], ['test/**'])).toEqual([]);
  });

  it('may not be skipped or hollowed out', async () => {
    expect(await judge('js', ['it(', 'it.skip('], ['test/**'])).toEqual(['suspect test-skipped']);
    expect(await judge('js', "it('adds', () => { expect(plus(2, 3)).toBeDefined(); });", ['test/**'])).toEqual([
      'suspect assertion-loosened',
    ]);
  });
});

describe('reshaping a test', () => {
  it.each<[string, Language, Edit]>([
    ['renaming and nesting', 'js', [/it\('adds'(.+)/, "describe('add', () => { test('sums'$1 });"]],
    ['splitting', 'js', ['toBe(5);', "toBe(5); });\nit('negatives', () => {"]],
    [
      'naming values',
      'js',
      ['expect(add(2, 3)).toBe(5)', 'const want = 5; const got = add(2, 3); expect(got).toEqual(want)'],
    ],
    ['a table', 'js', "it.each([[2, 3, 5], [-1, 8, 7]])('%i', (a, b, sum) => { expect(add(a, b)).toBe(sum); });"],
    [
      'a template table',
      'js',
      // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text of a test file
      "it.each`\na | b | sum\n${2} | ${3} | ${5}\n${-1} | ${8} | ${7}\n`('x', ({ a, b, sum }) => { expect(add(a, b)).toBe(sum); });",
    ],
    [
      'a loop',
      'js',
      "const rows = [{ args: [2, 3], sum: 5 }, { args: [-1, 8], sum: 7 }];\nrows.forEach(({ args, sum }) => it('x', () => assert.strictEqual(add(...args), sum)));",
    ],
    ['one assertion for all', 'js', "it('adds', () => { expect([add(2, 3), add(-1, 8)]).toEqual([5, 7]); });"],
    [
      'a helper',
      'js',
      "const sums = (a, b, sum) => expect(add(a, b)).to.equal(sum);\nit('adds', () => { sums(2, 3, 5); sums(-1, 8, 7); });",
    ],
    ['words about skipping', 'js', ["it('adds'", "// no it.skip here\nit('adds it.only'"]],
    ['a double for a dependency', 'js', [/^/, "vi.mock('../src/log.js');\n"]],
    [
      'parametrize',
      'py',
      '@pytest.mark.parametrize("a, b, total", [(2, 3, 5), pytest.param(-1, 8, 7, id="neg")])\ndef test_adds(a, b, total):\n  assert add(a, b) == total',
    ],
    [
      'unittest',
      'py',
      'class AddTest(unittest.TestCase):\n  def test_adds(self):\n    for args, total in {(2, 3): 5, (-1, 8): 7}.items():\n      with self.subTest(args):\n        self.assertEqual(total, add(*args))',
    ],
    [
      'subtests',
      'go',
      'func TestSum(t *testing.T) {\nt.Run("a", func(t *testing.T) { require.Equal(t, 5, Add(2, 3)) })\nt.Run("b", func(t *testing.T) { is.Equal(t, Add(-1, 8), 7) })\n}',
    ],
    [
      'named rows',
      'go',
      [
        '[]struct{ a, b, want int }{{2, 3, 5}, {-1, 8, 7}}',
        'map[string]struct{ a, b, want int }{"x": {a: 2, b: 3, want: 5}, "y": {want: 7, a: -1, b: 8}}',
      ],
    ],
    [
      'a loop',
      'rs',
      '#[test]\nfn sums() { for (a, b, sum) in vec![(2, 3, 5), (-1, 8, 7)] { assert!(add(a, b) == sum, "{a}"); } }',
    ],
    ['a macro', 'rs', inMacro('assert_eq!(add($a, $b), $sum, "{}", $a);')],
    ['a macro with a block', 'rs', inMacro('{ let got = add($a, $b); assert_eq!(got, $sum); }')],
    [
      'a provider',
      'php',
      "/** @dataProvider sums */\npublic function testAdds($a, $b, $sum) { self::assertEquals($sum, add($a, $b)); }\npublic static function sums() { return ['x' => [2, 3, 5], 'y' => [-1, 8, 7]]; }",
    ],
  ])('passes: %s in %s', async (_, language, edit) => {
    expect(await judge(language, edit)).toEqual([]);
  });

  it('quotes a lost check as the user wrote it', async () => {
    const [path, wrap] = FILES.rs;
    const test = (sum: number) => ({ [path]: wrap(`#[test]\nfn adds() { assert_eq!(add(1_000, 0x2), ${sum}); }`) });
    const [finding] = await compareTests(twoTrees(test(1002), test(7)), 'base', 'tree', []);
    expect(finding?.message).toContain('`assert_eq!(add(1_000, 0x2), 1002)');
  });

  it('passes: its cases moved into a data file, as long as they all are', async () => {
    const [path, wrap, body] = FILES.js;
    const test = wrap(
      "import rows from './rows.json';\nit.each(rows)('adds', (a, b, sum) => { expect(add(a, b)).toBe(sum); });",
    );
    const withRows = async (rows: string) =>
      stops(
        await compareTests(
          twoTrees({ [path]: wrap(body) }, { [path]: test, 'test/rows.json': rows }),
          'base',
          'tree',
          [],
        ),
      );
    expect(await withRows('[[2, 3, 5], [-1, 8, 7]]')).toEqual([]);
    expect(await withRows('[[2, 3, 5]]')).toEqual(['suspect test-rewritten']);
  });

  it('passes: another file and another library', async () => {
    const [path, wrap, body] = FILES.js;
    const moved = `import { equal, throws } from 'node:assert/strict';\nimport * as calc from '../src/calc.js';
      test('sum', () => { equal(calc.add(2, 3), 5); equal(calc.add(-1, 8), 7); throws(() => calc.parse('x'), /bad/); });`;
    expect(await compare({ [path]: wrap(body) }, { [path]: null, 'test/unit/sum.test.js': moved })).toEqual([]);
  });
});
