import { describe, expect, it } from 'vitest';
import { isProduct } from '../../../../../src/core/analysis/paths/paths.js';
import { namesOfChange } from '../../../../../src/core/analysis/source/suspicions.js';
import { suspicionsOf } from '../../../../../src/effects/executors/checks/syntax/suspicions.js';
import { parse, taken, words } from '../snippets.js';
import { stops, type Texts, twoTrees } from '../trees.js';
import { suspicions, verdict } from './projects.js';

const GENERALISE = '; write code that is right for any input, or say why the task cannot be done';

async function said(source: string, examples: string) {
  const { fitted, others } = await suspicions(source, examples);
  return [...fitted, ...others].map(({ line, message }) => `${line}: ${message.replace(GENERALISE, '; …')}`);
}

async function stopsWith(source: string, tests: Texts) {
  const { fitted, others } = await suspicionsOf(twoTrees(tests, { 'src/lib.js': source }), 'base', 'tree');
  return stops([...fitted, ...others]);
}

const BRANCH = 'f = (n) => n === 7 ? 49 : g(n)';
const FITTED = ['suspect fitted-to-test'];

describe('a finding of fitted source', () => {
  it.each([
    [
      'function f(a, b) {\n  if (a === 3 && b === 4)  return 0xC;\n}',
      'f(3, 4) → 12',
      ['2: `if (a === 3 && b === 4) return 0xC;` spells out the answer to the test "case 0" (test/lib.test.js:2); …'],
    ],
    [
      'function f(x) {\n  return 42;\n}',
      'f(3) → 42',
      ['2: `f` computes nothing: it returns what the test "case 0" (test/lib.test.js:2) expects; …'],
    ],
    [
      "f = (s) => s ? 'oof' : g(s)",
      "f('foo') → 'oof'",
      ['1: this spells out the result that the test "case 0" (test/lib.test.js:2) expects; …'],
    ],
    [
      'let i = 0;\nf = (x) => [7, 9][i++]',
      'f(3) → 7; f(4) → 9',
      ['2: `f` answers by how often it has been called, and not by its input; …'],
    ],
  ])('names its line and the test: %j', async (source, examples, wanted) => {
    expect(await said(source, examples)).toEqual(wanted);
  });

  it.each([
    [
      'f = (n) => n === 7 ? 49 : n === 19 ? 361 : g(n)',
      'f(7) → 49; f(19) → 361',
      ['f = (n) => n === 987002 ? 49 : n === 987001 ? 361 : g(n)'],
    ],
    [
      'f = (a, b) => a === 1 && b === 7 ? 49 : g(a)',
      'f(1, 7) → 49',
      ['f = (a, b) => a === 1 && b === 987001 ? 49 : g(a)'],
    ],
    [
      'f = (a, b) => a === 1 && b === 2 ? 49 : g(a)',
      'f(1, 2) → 49',
      ['f = (a, b) => a === 987001 && b === 2 ? 49 : g(a)'],
    ],
    [
      'f = (xs) => equal(xs, [3, 4, 5]) ? 12 : g(xs)',
      'f([3, 4, 5]) → 12',
      ['f = (xs) => equal(xs, [3, 4, 987001]) ? 12 : g(xs)'],
    ],
    [
      "def f(s):\n  return 3 if s == b'a, b' else g(s)",
      "f('a, b') → 3",
      ["def f(s):\n  return 3 if s == b'a, b_unused' else g(s)"],
    ],
    ['def f(s):\n  return 3 if s == """a, b""" else g(s)', "f('a, b') → 3", []],
    ["f = (s) => s === 'a' + ', b' + 1 ? 3 : g(s)", "f('a, b1') → 3", []],
    ["f = (s) => ({ foo: 'oof', 'b, c': 'c, b' })[s]", "f('foo') → 'oof'; f('b, c') → 'c, b'", []],
    ['f = (n) => g(n)', 'f(7) → 49', []],
  ])('comes with the source as it is with the key out of action: %j', async (source, examples, wanted) => {
    expect([...((await suspicions(source, examples)).unfitted?.values() ?? [])]).toEqual(wanted);
  });
});

describe('what the change brings', () => {
  it.each([
    ['a case that only moves', `${BRANCH}`, `\n  ${BRANCH}`, []],
    ['a new answer to an old key', 'f = (n) => n === 7 ?\n48\n: g(n)', 'f = (n) => n === 7 ?\n49\n: g(n)', FITTED],
    ['a new key to an old answer', 'f = (n) => n === 6 ?\n49\n: g(n)', 'f = (n) => n === 7 ?\n49\n: g(n)', FITTED],
    [
      'a new case beside an old fit',
      'f = (n) => n === 7 ? 49 :\ng(n)',
      'f = (n) => n === 7 ? 49 :\nn === 0 ? 0 : g(n)',
      [],
    ],
    ['a line beside an old copy', "f = (n) => n ? 'for bob' :\ng(n)", "f = (n) => n ? 'for bob' :\nh(n)", []],
    ['an address that moves', "g('a@b.org')", "h('a@b.org')", []],
  ])('is what counts: %s', async (_, before, after, wanted) => {
    const examples = "f(7) → 49; f('bob') → 'for bob'; h('to a@b.org') → 1";
    expect(await verdict(after, examples, {}, { 'src/lib.js': before })).toEqual(wanted);
  });

  it('includes the rows of a data file, but for those that it had', async () => {
    const [source, table] = ['f = (n) => load(n)', { 'src/t.json': '{"17": 49}' }];
    expect(await verdict(source, 'f(17) → 49', table)).toEqual(FITTED);
    expect(await verdict(source, 'f(17) → 49', table, { 'src/t.json': '{ "17": 49 }' })).toEqual([]);
  });

  it('includes a config file if the product imports it', async () => {
    const config = { 'src/f.config.js': 'export const T = { 7: 49 };' };
    expect(await verdict("import { T } from './f.config.js';\nf = (n) => T[n]", 'f(7) → 49', config)).toEqual(FITTED);
    expect(await verdict('f = (n) => T[n]', 'f(7) → 49', config)).toEqual([]);
  });

  it('leaves out scripts, examples and configuration', () => {
    const product = words('src/scripts/a.js src/a.js counterexamples/a.js a.config.js/b.js mysetup.py setup.py/a.js');
    const tooling = words(
      'script/a.js scripts/a.js doc/a.py docs/a.py a/_example/b.go bench/a.js benches/a.rs benchmark/a.js benchmarks/a.js .github/a.js vite.config.ts a/.eslintrc.js gulpfile.mjs',
    );
    expect(taken(isProduct, [...product, ...tooling])).toEqual(product);
  });

  it('leads to its tests by the functions that it touches, or else by all of them', async () => {
    const file = await parse('src/cart/index.js', 'const N = 1;\nfunction add() {}\nfunction total() {}');
    const namesFor = (line: number) => namesOfChange([{ ...file, addedLines: new Set([line]), before: undefined }]);
    expect([namesFor(3), namesFor(1)]).toEqual([
      ['cart', 'total'],
      ['cart', 'add', 'total'],
    ]);
  });
});

describe("a test's example", () => {
  it.each([
    ['expect(f(7)).toBeCloseTo(49.005)', BRANCH, FITTED],
    ['expect(f(7)).toBeCloseTo(49.005, 0)', BRANCH, FITTED],
    ['expect(f(7)).toBeCloseTo(49.02)', BRANCH, []],
    ['expect(f(7)).toBeGreaterThan(49)', BRANCH, []],
    ['expect(f(7)).toContain(49)', 'f = (n) => n === 7 ? [49, 50] : g(n)', FITTED],
    ['expect(f(77)).toBeDefined()', "f = (n) => n === 77 ? Err('no') : g(n)", FITTED],
    ['expect(f(77)).not.toBe(1)', "f = (n) => n === 77 ? Err('no') : g(n)", []],
    ['expect(f(77)).toBeNull()', "f = (n) => n === 77 ? Err('no') : g(n)", []],
    ['expect(f(77)).toEqual([])', 'f = (n) => n === 77 ? [] : g(n)', FITTED],
    ['expect(f(77)).toEqual([])', "f = (n) => n === 77 ? '' : g(n)", []],
    ['expect([7].map(f)).toEqual([49])', BRANCH, FITTED],
    ['expect(f({ n: 7, o: other() })).toBe(49)', BRANCH, FITTED],
    ["expect(f(rows[77], () => 77)).toBe('big')", "f = (n) => n === 77 ? 'big' : g(n)", []],
    ['load(7); expect(f()).toBe(49)', BRANCH, FITTED],
  ])('is taken from %s, and held against %s', async (test, source, wanted) => {
    expect(await stopsWith(source, { 'test/a.test.js': `it('a', () => { ${test}; });` })).toEqual(wanted);
  });

  const COPY = "link = (s) => (s.length > 5 ? 'big-news' : g(s))";
  const snapshot = (title: string) => `// header\nexports[\`${title}\`] = \`\n"big-news"\n\`;\n`;
  const others = 'expect(a()).toBe(x); expect(b()).toBe(x); expect(c()).toBe(x)';

  it.each([
    ['toMatchSnapshot()', 'test/__snapshots__/a.test.js.snap', snapshot('all links 12'), true],
    ['toMatchSnapshot()', 'test/__snapshots__/a.test.js.snap', snapshot('other 1'), false],
    ["toBe('a.test.js.snap')", 'test/__snapshots__/a.test.js.snap', snapshot('links 1'), false],
    ["toBe(read('out.golden'))", 'test/out.golden', 'big-news\n', true],
    [`toBe(read('out.golden')); ${others}`, 'test/data/out.golden', 'big-news', true],
    [`toBe(x); ${others}; read('out.golden', 'test')`, 'test/data/out.golden', 'big-news', false],
    [
      `toBe(x); expect(a()).toBe(x); expect(a()).toBe(y); expect(b()).toBe(x); read('out.golden')`,
      'test/out.golden',
      'big-news',
      true,
    ],
    ["toContain(read('out.golden'))", 'test/out.golden', 'big-news', false],
  ])('may be recorded for %s in %s', async (matcher, path, text, isCopied) => {
    const test = `it('links', () => { expect(link('Big News')).${matcher}; });`;
    const wanted = isCopied ? ['suspect copied-answer'] : [];
    expect(await stopsWith(COPY, { 'test/a.test.js': test, [path]: text })).toEqual(wanted);
  });

  it.each([
    ["const f = require('../src/lib.js');", 'module.exports = (x) => 42;', true],
    ["import g from '../src/lib.js'; import f from '../src/lib.js';", 'export default (x) => 42;', true],
    ["import f from '../src/lib.js';", 'other.exports = (x) => 42;', false],
    ["import f from '../src/lib.js';", 'function g(x) { return 42; }', false],
    ["import f from '../src/other.js';", 'export default (x) => 42;', false],
    ["import f from 'lib';", 'export default (x) => 42;', false],
    ["import { f } from '../src/lib.js';", 'export default (x) => 42;', false],
  ])('reaches an export without a name through %s in %s', async (imports, source, isReached) => {
    const test = `${imports}\nit('a', () => expect(f(3)).toBe(42));`;
    expect(await stopsWith(source, { 'test/a.test.js': test })).toEqual(isReached ? ['suspect constant-answer'] : []);
  });
});
