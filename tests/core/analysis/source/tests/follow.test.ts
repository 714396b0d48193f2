import { describe, expect, it } from 'vitest';
import { checks } from './checks.js';

describe('following a test', () => {
  it.each([
    [
      'js',
      'if (true) assert(a); else assert(b); if (false) assert(c); assert(d)',
      ['unreachable: b equal true', 'a equal true', 'unreachable: c equal true', 'd equal true'],
    ],
    [
      'js',
      'if (x) assert(a); else assert(b); assert(c)',
      ['conditional: a equal true', 'conditional: b equal true', 'c equal true'],
    ],
    [
      'js',
      "it('', () => { if (x) return; assert(a); }); it('', () => { if (x) g(); else return; assert(b); })",
      ['conditional: a equal true', 'conditional: b equal true'],
    ],
    [
      'js',
      "it('', () => { if (x) return; return assert(a); assert(b); })",
      ['conditional: a equal true', 'unreachable: b equal true'],
    ],
    [
      'js',
      "it('', () => { if (x) { throw e; } else assert(a); assert(b); })",
      ['x equal false', 'a equal true', 'b equal true'],
    ],
    ['js', "it('', () => { assert(a); process.exit(0); assert(b); })", ['a equal true', 'unreachable: b equal true']],
    [
      'js',
      'setTimeout(() => assert(a)); later(() => assert(b)); later({ done: () => assert(c) }); later().then(() => assert(d)).done()',
      ['conditional: a equal true', 'b equal true', 'c equal true', 'd equal true'],
    ],
    [
      'js',
      'try { assert(a) } catch { g() } finally { assert(b) } try { assert(c) } finally {}',
      ['swallowed: a equal true', 'b equal true', 'c equal true'],
    ],
    [
      'js',
      'try { assert(a) } catch (e) { g(); throw e } try { assert(b) } catch { assert(c) }',
      ['a equal true', 'b equal true', 'c equal true'],
    ],
    ['js', 'try { f(1); assert.fail() } catch {} try { f(2); assert.fail() } finally {}', ['f(1) throws []']],
    [
      'py',
      'try: assert a\nexcept ValueError: pass\ntry: assert b\nexcept ValueError: raise\nexcept (OSError, Exception): pass\ntry: assert c\nexcept BaseException: pass\ntry: assert d\nexcept MyException: pass',
      ['a equal true', 'swallowed: b equal true', 'swallowed: c equal true', 'd equal true'],
    ],
    ['py', 'try: f(1)\nexcept E: pass\nelse: self.fail()', ['f(1) throws []']],
    [
      'py',
      'with suppress(OSError, Exception): assert a\nwith suppress(OSError): assert b\nwith log(Exception): assert c\nwith raises(AssertionError) as e: assert d',
      [
        'swallowed: a equal true',
        'b equal true',
        'c equal true',
        'assert(d) throws [AssertionError]',
        'swallowed: d equal true',
      ],
    ],
    ['py', 'with Cart(1) as c, lock:\n  assert c.n == 1', ['Cart(1).n equal 1']],
    [
      'js',
      'while (false) assert(a); for (const x of xs) assert(x); for (const x of xs.slice(1)) assert(x); for (const x of []) assert(x)',
      ['unreachable: a equal true', 'each(xs) equal true', 'conditional: each(xs.slice(1)) equal true'],
    ],
    [
      'js',
      'for (const x of [1, 2]) { if (x === 1) continue; assert(f(x)); } assert(a)',
      ['unreachable: f(1) equal true', 'f(2) equal true', 'a equal true'],
    ],
    [
      'js',
      'if (expect(a).toBe(1)) {} const r = assert(b); g(x ? assert(c) : 0); g(y = assert(d)); function unused() { assert(e) } const h = () => assert(i); class K { m() { assert(j) } }',
      ['a equal 1', 'b equal true', 'conditional: c equal true', 'd equal true'],
    ],
  ])('tells which assertions can fail it: %s %j', async (language, text, wanted) => {
    expect(await checks(language, text)).toEqual(wanted);
  });

  it.each([
    [
      'js',
      '[1, 2].forEach((x) => assert(f(x))); [3].map(() => assert(a)); [4].myforEach((x) => assert(x)); [5].mapped((x) => assert(x))',
      ['f(1) equal true', 'f(2) equal true', 'a equal true', 'x equal true', 'x equal true'],
    ],
    [
      'js',
      'const cases = []; cases.push(1); cases.push(2); for (const x of cases) assert(f(x))',
      ['f(1) equal true', 'f(2) equal true'],
    ],
    [
      'py',
      "for k in {'a': 1}: assert f(k)\nfor i in range(2):\n  for j in [7, 8]: assert f(i, j)",
      ['f("a") equal true', 'f(0, 7) equal true', 'f(0, 8) equal true', 'f(1, 7) equal true', 'f(1, 8) equal true'],
    ],
    [
      'js',
      'function same(a, b) { assert.equal(a, b); return; } same(f(1), 2); same(f(3), 4)',
      ['f(1) equal 2', 'f(3) equal 4'],
    ],
    [
      'js',
      'function again(n) { assert(f(n)); again(n + 1); } again(1); const each = (x) => { assert(x); x.forEach(each); }; each(a)',
      ['f(1) equal true', 'a equal true'],
    ],
    ['js', 'const check = () => assert(a); run(check); (() => assert(b))()', ['a equal true', 'b equal true']],
    ['js', 'function expect(x) { return log(x); } expect(a).toBe(1)', []],
    ['js', 'const act = () => { g(); f(1); }; expect(act).toThrow()', ['f(1) throws []']],
    [
      'js',
      "import { equal as same, strict } from 'node:assert'; import check from 'assert/strict'; same(a, 1); strict.equal(b, 1); check(c)",
      ['a equal 1', 'b equal 1', 'c equal true'],
    ],
    [
      'js',
      "import * as m from './m.js'; import { f as g, h } from './n.js'; import x from 'power-assert'; import y from 'assert/z'; assert(m.f(g(h()))); x(a); y(b)",
      ['f(f(h())) equal true'],
    ],
    [
      'js',
      "import test from 'node:test'; import latest from 'a'; import tests from 'b'; test.skip('', () => assert(latest.f(tests.g())))",
      ['skipped: f(g()) equal true'],
    ],
    [
      'go',
      'import r "github.com/stretchr/testify/require"\nfunc TestA(t *testing.T) { r.Equal(t, 1, f()) }',
      ['f() equal 1'],
    ],
  ])('unrolls tables and steps into helpers: %s %j', async (language, text, wanted) => {
    expect(await checks(language, text)).toEqual(wanted);
  });

  it.each([
    [
      'js',
      'let n = 0; assert(f(n)); n += 1; assert(f(n)); n = 5; assert(f(n))',
      ['f(0) equal true', 'f(n) equal true', 'f(5) equal true'],
    ],
    [
      'js',
      'let n = 0, m = g(); if (x) { n = 1; m = h(); const k = 2; assert(f(n, m, k)); }',
      ['conditional: f(n, h(), 2) equal true'],
    ],
    ['js', 'let n = 0, m = g(); for (const x of [1]) { n = x; m = x; } assert(f(n, m))', ['f(n, g()) equal true']],
    [
      'js',
      'let n = 0; for (const x of xs) n = 1; let m = 0; try { g() } catch (e) { m = 1 } assert(f(n, m))',
      ['f(n, m) equal true'],
    ],
    ['js', 'let n = 0; on(() => { n++; }); assert(f(n))', ['f(n) equal true']],
    ['js', 'let n = 0; if (false) n = 1; assert(f(n))', ['f(0) equal true']],
    ['js', 'const seen = [], want = []; assert.equal(seen, want)', ['seen equal []']],
    [
      'js',
      'const a = [1], b = [2], c = [3], d = 4; sort(a, d); b.reverse(); log(c); assert(f(a, b, c, d))',
      ['f(a, b, [3], 4) equal true'],
    ],
    [
      'js',
      'const a = [1], b = [2], c = g(); a.repush(5); b.pushed(5); c.push(5); assert(f(a, b, c))',
      ['f(a, b, g()) equal true'],
    ],
    [
      'js',
      "let cart, n, box; beforeEach(() => { cart = new Cart(1); n = 1; }); beforeEach(() => (box = make(2))); it('', () => assert(cart.f(n, box)))",
      ['Cart(1).f(n, make(2)) equal true'],
    ],
    ['js', "let cart; it('', () => { later(() => { cart = make(1); }); assert(cart); })", ['cart equal true']],
  ])('forgets what may have changed: %s %j', async (language, text, wanted) => {
    expect(await checks(language, text)).toEqual(wanted);
  });

  it('unrolls a table only while that stays cheap', async () => {
    const nested = (count: number) => `for i in range(20):\n  for j in range(${count}): assert f(i, j)`;
    expect(await checks('py', nested(30))).toHaveLength(600);
    expect(await checks('py', nested(31))).toHaveLength(20);
  });

  it.each([
    [
      'js',
      "import { same } from './help.mjs';\nsame(a)",
      'test/help.mjs',
      'export const same = (x) => assert(x);',
      'a',
    ],
    ['js', "import { same as s } from './help';\ns(a)", 'test/help/index.ts', 'function same(x) { assert(x) }', 'a'],
    ['js', "import { N } from './cart.helpers';\nassert(f(N))", 'test/cart.helpers.js', 'const N = 1;', 'f(1)'],
    ['js', "import { N, M } from './help.js';\nassert(f(N, M))", 'test/help.js', 'const N = 1, M = g();', 'f(1, M)'],
    ['js', "import { N } from './help.js';\nassert(f(N))", 'test/other.js', 'const N = 1;', 'f(N)'],
    ['py', 'from tests import help\nhelp.N\nassert f(N)', 'tests/help.py', 'N = 1', 'f(1)'],
    ['py', 'from tests.help import N\nassert f(N)', 'tests/help/__init__.py', 'N = 1', 'f(1)'],
    ['py', 'def test_a(cart): assert cart', 'conftest.py', 'def cart(): return Cart(1)', 'Cart(1)'],
    ['py', 'def test_a(cart): assert cart', 'other/conftest.py', 'def cart(): return Cart(1)', 'cart'],
    [
      'php',
      'class ATest extends Base { function testA() { $this->ok(a); } }',
      'tests/Base.php',
      'class Base { function ok($x) { assert($x); } }',
      'a',
    ],
    ['go', 'func TestA(t *T) { assert(f(N)) }', 'help_test.go', 'const N = 1\n', 'f(1)'],
    ['go', 'func TestA(t *T) { assert(f(N)) }', 'b/help_test.go', 'const N = 1\n', 'f(N)'],
  ])('takes helpers from the files that it can see: %s %j, %s', async (language, text, path, helper, subject) => {
    expect(await checks(language, text, { [path]: helper })).toEqual([`${subject} equal true`]);
  });
});
