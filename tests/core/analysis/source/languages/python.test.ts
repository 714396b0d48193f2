import { describe, expect, it } from 'vitest';
import { reading } from '../snippets.js';

describe('Python', () => {
  it.each([
    [
      'f(None, True, False, -1, 1_0.5, not a, -a, x=1, *a, **b)',
      'f(null, true, false, -1, 10.5, !a, -a, "x": 1, ...a, ...b)',
    ],
    [
      "f('a\\n', r'a\\n', br'\\n', b'r\\n', 'a' \"b\", f'a{x}', rf'\\n{x}', \"\"\"c\"\"\")",
      'f("a\\n", "a\\\\n", "\\\\n", "r\\n", "ab", template("a", x), template("\\\\n", x), "c")',
    ],
    [
      "f([1], (1, 2), {1}, {'a': 1}, a.b, a[1], a[1, 2], a[10:], a[::2])",
      'f([1], [1, 2], [1], ["a": 1], a.b, a[1], a[[1, 2]], a[slice_:(10)], a[slice::_(2)])',
    ],
    [
      'f(a is None, a is not b, a in b, a not in b, a and b or c, a + b)',
      'f((a == null), (a != b), (a in b), !(a in b), ((a && b) || c), (a + b))',
    ],
    ['f(1 < a <= 3)', 'f(((1 < a) && (a <= 3)))'],
    ['f(x for x in xs)', 'f(other:generator_expression(x, other:for_in_clause(x, xs)))'],
    [
      'a, b = 1, 2\na += 1\n(c := 2)\n[d, *e] = f\ng, h',
      '([a, b] = [1, 2]); (a += 1); (c = 2); ([d, ...e] = f); [g, h]',
    ],
    ['x = 1 if a else 2', '(x = if(a, 1, 2))'],
    ['def f(a, b: int, c=1, d: int = 2, /, *, e, **g):\n  pass', 'fn f(a, b, (c = 1), (d = 2), {}, {}, e, ...g) {}'],
    [
      'async def f(myself, selfish, *a):\n  await g()\n  yield 1\n  ...\n  return',
      'fn f(myself, selfish, ...a) {g(); yield(1); return()}',
    ],
    ['f = lambda x: x', '(f = fn f(x) {return(x)})'],
    [
      '@a\n@b(1)\nclass A(B, C):\n  x = 1\n  @c\n  def m(self, y): return 1\n  def n(cls): pass',
      '@a @b(1) class A<(B, C)> {(x = 1); @c fn m(y) {return(1)}; fn n() {}}',
    ],
    ['if a:\n  b()\nelif c:\n  d()\nelse:\n  e()', 'if(a, {b()}, if(c, {d()}, {e()}))'],
    [
      'match x:\n  case 1 | 2: a()\n  case -1.5: b()\n  case None: c()\n  case other: d()',
      'if(((x == 1) || (x == 2)), {a()}, if((x == -1.5), {b()}, if((x == null), {c()}, {d()})))',
    ],
    [
      'match x, y:\n  case 1, z: a()\n  case _ if x: b()\n  case 1, 2 if y: c()',
      'if(([x, y] == [1, z]), {a()}, if(x, {b()}, if((([x, y] == [1, 2]) && y), {c()}, {})))',
    ],
    [
      'match x:\n  case True: a()\n  case False: b()\n  case Color.RED: c()\n  case Nonesuch: d()',
      'if((x == true), {a()}, if((x == false), {b()}, if((x == Color.RED), {c()}, {d()})))',
    ],
    [
      "match x:\n  case -1 | 2: a()\n  case [-1]: b()\n  case 'a-1': c()",
      'if(((x == -1) || (x == 2)), {a()}, if((x == [-1]), {b()}, if((x == "a-1"), {c()}, {})))',
    ],
    ['for a, b in c:\n  continue\nwhile d:\n  break', 'loop([a, b], c, {jump()}); loop({}, d, {jump()})'],
    [
      'try:\n  a()\nexcept A  as e:\n  raise B\nexcept:\n  c()\nelse:\n  d()\nfinally:\n  e()',
      'try({a()}, {d(); e()}, catch<A> {throw(B)}, catch<> {c()})',
    ],
    ['with a() as b, c:\n  d()', 'with({d()}, (b = a()), c)'],
    ["assert a, 'why'", 'assert(a)'],
    ['import a.b, c as d\nfrom .e import f, g as h', 'import a.b: * as a; import c: * as d; import .e: f as f, g as h'],
  ])('is read in the form that all languages share: %j', async (text, form) => {
    expect(await reading('a.py', text)).toEqual(form);
  });
});
