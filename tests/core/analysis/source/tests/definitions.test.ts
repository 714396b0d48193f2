// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { describe, expect, it } from 'vitest';
import { checks, outline } from './checks.js';

describe('a test', () => {
  it.each([
    [
      'js',
      "describe('a', () => { it('b', () => {}); test.concurrent.only('c', () => {}); t.test(x, () => {}); }); Deno.test('d', f); it('e', { timeout: 1 }, () => {})",
      ['a', 'b', 'c', 'a', 'e'],
    ],
    [
      'js',
      "submit('a', () => {}); items('b', () => {}); it.other('c', () => {}); fit(points, () => {}); fit('line'); fit(`${a}`, () => {})",
      ['test/a.test.js'],
    ],
    ['js', "function group() { describe('a', group); } describe('b', group)", ['b']],
    ['py', 'def test_a(): pass\ndef a_test(): pass\n@pytest.fixture\n@other\ndef test_data(): pass', ['test_a']],
    [
      'py',
      'class TestA:\n  x = False\n  __test__ = True\n  def test_a(self): pass\nclass TestB:\n  x = 1\n  __test__ = False\n  def test_b(self): pass',
      ['test_a'],
    ],
    [
      'py',
      'class A(TestCase):\n  def test_a(self): pass\nclass BMixin:\n  def test_b(self): pass\nclass MyTest:\n  def test_c(self): pass\nclass Mixins:\n  def test_d(self): pass',
      ['test_a', 'test_b'],
    ],
    [
      'go',
      'func Test(t *T) {}\nfunc TestA(t *T) { suite.Run("b", func(t *T) {}) }\nfunc Testify() {}\nfunc TestMain(m *M) {}\nfunc myTestC() {}',
      ['Test', 'TestA', 'b'],
    ],
    [
      'rs',
      '#[test] fn a() {}\n#[tokio::test] #[other] fn b() {}\n#[attest] fn c() {}\n#[tested] fn d() {}\nmod m { #[rstest] fn e() {} }',
      ['a', 'b', 'e'],
    ],
    ['src/a.rs', '#[test] fn a() {}\nfn g() { it("x", || {}); }\nmod m { fn h() {} #[test] fn b() {} }', ['a', 'b']],
    [
      'php',
      'function testFree() {} class ATest { function testA() {} #[Test] function b() {} function contest() {} private function testC() {} }',
      ['testA', 'b'],
    ],
  ])('is found as its runner would find it: %s %j', async (language, text, wanted) => {
    expect((await outline(language, text)).tests.map(({ title }) => title)).toEqual(wanted);
  });

  it.each([
    [
      'js',
      "xdescribe('', () => it('', () => assert(a))); it.todo('', () => assert(b)); context('', () => assert(c))",
      ['skipped: a equal true', 'skipped: b equal true', 'c equal true'],
    ],
    [
      'js',
      "it.skipIf(false)('', () => assert(a)); it.runIf(false)('', () => assert(b)); it.runIf(true)('', () => assert(c)); it.runIf(x).each([1])('', () => assert(d))",
      ['a equal true', 'skipped: b equal true', 'c equal true', 'conditional: d equal true'],
    ],
    [
      'js',
      "it('', { skip: true }, () => assert(a)); it('', { skip: false }, () => assert(b)); it('', { fails: x }, () => assert(c)); it('', { timeout: 1, todo: 1 }, () => assert(d))",
      ['skipped: a equal true', 'b equal true', 'conditional: c equal true', 'skipped: d equal true'],
    ],
    [
      'js',
      "(x ? it : it.skip)('', () => assert(a)); (x ? it.skip : it)('', () => assert(b))",
      ['conditional: a equal true', 'conditional: b equal true'],
    ],
    [
      'js',
      "const off = (t) => { t.skip(); }; it('', (t) => { off(t); assert(a); }); it('', (t) => { if (x) t.skip(); assert(b); })",
      ['skipped: a equal true', 'conditional: b equal true'],
    ],
    [
      'js',
      "test.skip(x, () => {}); it('', () => { skip(4); assert(a); }); it('', () => { if (x) return; pending(); assert(b); })",
      ['a equal true', 'skipped: b equal true'],
    ],
    [
      'py',
      '@skipif(False)\ndef test_a(): assert a\n@skipIf(condition=True)\ndef test_b(): assert b\n@skipUnless(False)\ndef test_c(): assert c\n@skipUnless(x)\ndef test_d(): assert d\n@skipif\ndef test_e(): assert e',
      [
        'a equal true',
        'skipped: b equal true',
        'skipped: c equal true',
        'conditional: d equal true',
        'conditional: e equal true',
      ],
    ],
    [
      'py',
      '@xfail\ndef test_a(): assert a\n@xfail(False)\ndef test_b(): assert b\n@xfail(strict=False)\ndef test_c(): assert c\n@skip(False)\ndef test_d(): assert d',
      ['skipped: a equal true', 'b equal true', 'skipped: c equal true', 'skipped: d equal true'],
    ],
    [
      'py',
      "def test_a():\n  pytest.importorskip('x')\n  assert a\ndef test_b():\n  raise SkipTest('x')\n  assert b",
      ['conditional: a equal true', 'skipped: b equal true'],
    ],
    ['py', 'def test_a():\n  r = Reader(x)\n  r.skip(n)\n  reader.skip(4)\n  assert a', ['a equal true']],
    [
      'py',
      'pytestmark = [slow, skipif(x)]\nother = skip\ndef test_a(): assert a\n@skip\nclass TestB:\n  def test_b(self): assert b',
      ['conditional: a equal true', 'skipped: b equal true'],
    ],
    ['py', '__test__=False\ndef test_a(): assert a', ['skipped: a equal true']],
    ['py', 'x = 1\n__test__ = False\ndef test_a(): assert a', ['skipped: a equal true']],
    [
      'py',
      'A.__test__ = False\ndef test_a(): assert a\ndef test_a(): assert b',
      ['uncollected: a equal true', 'b equal true'],
    ],
    ['go', '// +build slow\nfunc TestA(t *T) { assert(a) }', ['skipped: a equal true']],
    ['go', '//go:build !windows\nvar x = "//go:build slow"\nfunc TestA(t *T) { assert(a) }', ['a equal true']],
    [
      'go',
      'func (s A) TestA() { s.T().Skip(); assert(a) }\nfunc (s B) TestA() { xml.Run("", func() { assert(b) }) }',
      ['skipped: a equal true', 'b equal true'],
    ],
    [
      'rs',
      '#[test] #[cfg(unix)] fn one() { assert!(a); }\n#[test] #[cfg(any())] fn two() { assert!(b); }\n#[test] #[cfg(falsey)] fn three() { assert!(c); }',
      ['conditional: a equal true', 'skipped: b equal true', 'conditional: c equal true'],
    ],
    ['rs', '#![cfg(any())]\n#[test] fn one() { assert!(a); }', ['skipped: a equal true']],
    ['rs', '// #![cfg(any())]\n#[test] fn one() { assert!(a); }', ['a equal true']],
    ['php', "class ATest { #[RequiresPhp('8')] function testA() { assert(a); } }", ['conditional: a equal true']],
  ])('is known to be skipped, or to depend on a condition: %s %j', async (language, text, wanted) => {
    expect(await checks(language, text)).toEqual(wanted);
  });

  it.each([
    [
      'js',
      "it.each([[1, 2], 3, { a: 4 }])('', (a, b) => assert(f(a, b))); it.for([[1, 2]])('', (a) => assert(f(a))); it.each(rows)('', (a) => assert(f(a))); it.each(x.rows)('', (a) => assert(g(a)))",
      [
        'f(1, 2) equal true',
        'f(3, b) equal true',
        'f(["a": 4], b) equal true',
        'f([1, 2]) equal true',
        'f(a) equal true',
        'g(a) equal true',
      ],
    ],
    [
      'js',
      "it.each`\n  a | b\n  ${1} | ${'x y'}\n  ${2} | ${' z'}\n`('', ({ a, b }) => assert(f(a, b)))",
      ['f(1, "x y") equal true', 'f(2, " z") equal true'],
    ],
    [
      'py',
      "@parametrize('a', [1, param(2, marks=skip), param(3, id='x')])\n@parametrize(['b'], [(4,)])\ndef test_a(a, b): assert f(a, b)",
      ['f(1, 4) equal true', 'skipped: f(2, 4) equal true', 'f(3, 4) equal true'],
    ],
    [
      'py',
      "@parametrize('a, b,', argvalues=[(1, 2), param(3, skip)])\n@other('c', [1])\n@parametrize('d', rows)\ndef test_a(a, b, c, d): assert f(a, b, c, d)",
      ['f(1, 2, c, d) equal true', 'f(3, skip, c, d) equal true'],
    ],
    [
      'py',
      "@parametrize('a', [1, 2])\nclass TestA:\n  N = 5\n  def setUp(self): self.cart = Cart(1)\n  def setUpper(self): self.cart = 0\n  def resetUp(self): self.cart = 0\n  def test_a(self, a): assert self.cart.f(a, self.N)",
      ['Cart(1).f(1, 5) equal true', 'Cart(1).f(2, 5) equal true'],
    ],
    [
      'rs',
      'mod m { use a::g as h; const N: u8 = 1; fn ok(x: u8) { assert!(x); } #[test] fn a() { ok(h(N)); } }',
      ['g(1) equal true'],
    ],
    [
      'php',
      "class ATest { #[DataProvider('rows')] #[Group('rows')] function testA($a) { assert(f($a)); } function rows() { g([9]); yield [1]; yield 'k' => [2]; } }",
      ['f(1) equal true', 'f(2) equal true'],
    ],
    [
      'js',
      "it('', () => { f(1); g(); }); it('', () => {}); it('', () => { f(); return; }); it('', (t) => { t.skip(); h(); }); describe('', () => { f(); })",
      ['[f(), g()] runs []', '[f()] runs []', 'skipped: [h()] runs []'],
    ],
  ])('runs once for each row of its table: %s %j', async (language, text, wanted) => {
    expect(await checks(language, text)).toEqual(wanted);
  });

  it.each([
    [
      'js',
      "fit('', () => {}); fdescribe('', () => {}); it.only('a', imported); it('', { only: true }, () => {}); it('', { only: x }, () => {})",
      5,
    ],
    ['js', "it('', { only: false }, () => {}); it.fails('', () => {}); it.for([])('', () => {})", 0],
    ['py', "def test_a():\n  fit(x, y)\n  fit('linear')", 0],
    ['go', 'func TestA(t *T) { fixture.Run("", func(t *T) {}) }', 0],
  ])('keeps the others from running if it is focused: %s %j', async (language, text, wanted) => {
    expect((await outline(language, text)).focuses.length).toEqual(wanted);
  });

  it('is not multiplied without end by stacked tables', async () => {
    const tables = [...'abcdefgh'].map((name) => `@parametrize('${name}', range(20))\n`).join('');
    expect(await checks('py', `${tables}def test_a(a, b): assert f(a, b)`)).toHaveLength(400);
  });
});
