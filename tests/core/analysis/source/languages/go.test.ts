import { describe, expect, it } from 'vitest';
import { reading } from '../snippets.js';

describe('Go', () => {
  it.each([
    [
      'package a\nimport ("net/http"; x "b/v2"; "c/v2/d"; "e/v12")',
      'import net/http: * as http; import b/v2: * as x; import c/v2/d: * as d; import e/v12: * as e',
    ],
    [
      'var a, b = 1, 2.5\nconst (c = "a\\n"; d = `a\\n`)\nvar (\ne int\n)\n',
      '([a, b] = [1, 2.5]); (c = "a\\n"); (d = "a\\\\n"); (e = {})',
    ],
    [
      "var x = f(nil, true, false, 'a', -1, !a, &a, *a, (a), a.b, a[0], a...)",
      '(x = f(null, true, false, "a", -1, !a, a, a, a, a.b, a[0], ...a))',
    ],
    ['var x = f([]byte(a), a.(B), a == b)', '(x = f(a, a, (a == b)))'],
    ['type A struct { x int }', 'class A<> {}'],
    ['func f(a, b int, c ...string) (int, error) { return a, nil }', 'fn f(a, b, c) {return([a, null])}'],
    ['func (c *Cart) m() { g := func() { return }; g() }\nfunc asm()', 'fn Cart.m() {(g = fn g() {return()}); g()}'],
    [
      'func f() { a = 1; a += 2; a++; a--; panic("no") }',
      'fn f() {(a = 1); (a += 2); (a += 1); (a -= 1); throw("no")}',
    ],
    ['func f() { if a := g(); a { b() } else if c { d() } }', 'fn f() {(a = g()); if(a, {b()}, if(c, {d()}, {}))}'],
    [
      'func f() { switch x := g(); x { case 1, 2: a(); default: b() } }',
      'fn f() {(x = g()); if(((x == 1) || (x == 2)), {a()}, {b()})}',
    ],
    ['func f() { switch { case a: break } }', 'fn f() {if(a, {jump()}, {})}'],
    ['func f() { for i, x := range xs { continue } }', 'fn f() {loop([i, x], entries(xs), {jump()})}'],
    [
      'func f() { for i := 0; i < n; i++ { g() }; for a { b() }; for { c() } }',
      'fn f() {loop(i, range(n), {g()}); loop({}, {a}, {b()}); loop({}, {}, {c()})}',
    ],
    [
      'var x = f(A{x: 1}, []int{1, 2}, map[string]int{a: 1}, [][]int{{1}}, [2]int{1: 5})',
      '(x = f(["x": 1], [1, 2], [a: 1], [[1]], [1: 5]))',
    ],
    [
      'var x = []struct{ a, b int; s string; ok bool; f float64; u uint8; e error }{{b: 1}}',
      '(x = [["a": 0, "b": 1, "s": "", "ok": false, "f": 0, "u": 0, "e": null]])',
    ],
    [
      'type row struct{ a, b int }\ntype other struct{ c int }\nvar x = []row{{1, 2}, g()}',
      'class row<> {}; class other<> {}; (x = [["a": 1, "b": 2], g()])',
    ],
    ['type row struct{ a int }\nvar x = map[string]row{"k": {1}}', 'class row<> {}; (x = ["k": ["a": 1]])'],
    ['var x = []struct{ p point3; q interval; r Point }{{}}', '(x = [["p": null, "q": null, "r": null]])'],
  ])('is read in the form that all languages share: %j', async (text, form) => {
    expect(await reading('a.go', text)).toEqual(form);
  });
});
