// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { describe, expect, it } from 'vitest';
import { reading } from '../snippets.js';

describe('JavaScript and TypeScript', () => {
  it.each([
    ['f(null, undefined, true, false, this, -2, -x, +1, !1)', 'f(null, null, true, false, self, -2, -x, +1, !1)'],
    ['f(1_000, 0x1f32, 10n, 1.5e3, /a+/g)', 'f(1000, 7986, 10, 1500, RegExp("a+"))'],
    [
      "f('a\\n\\t\\r\\b\\f\\\\\\'\\\"\\`', \"\\u00e9\\x41\\d\", 'b', '')",
      'f("a\\n\\t\\r\\b\\f\\\\\'\\"`", "éA\\\\d", "b", "")',
    ],
    [
      'f(`a${x}b`, `a${1}\\n`, String.raw`\\n${x}`, sql`a${x}`)',
      'f(template("a", x, "b"), "a1\\n", template("\\\\n", x), sql(["a", x].raw))',
    ],
    [
      'f(a === b, a !== b, a && b || c, a in b, typeof a, (a, b))',
      'f((a == b), (a != b), ((a && b) || c), (a in b), typeof a, [a, b])',
    ],
    [
      "f(a.b, a[0], a?.b, a.#b, new A(1), new A, import.meta, import('x'))",
      'f(a.b, a[0], a.b, a.#b, A(1), A(), import.meta, import("x"))',
    ],
    [
      "f([1, ...a], { a: 1, 'b': 2, [c]: 3, d, e() {}, g: () => 1 })",
      'f([1, ...a], ["a": 1, "b": 2, c: 3, "d": d, fn e() {}, "g": fn g() {return(1)}])',
    ],
    ['await (a as B)!; x satisfies Y', 'a; x'],
    ['let a = 1, b; var c = 2; a += 2; a++; --a;;', '(a = 1); (b = {}); (c = 2); (a += 2); (a += 1); (a -= 1)'],
    ['const { a, b: c, d = 1, ...e } = f(), [g = 2] = h', '(["a": a, "b": c, "d": d, ...e] = f()); ([(g = 2)] = h)'],
    ['function f(a: A, b = 1, c?: C, ...d) { return; }', 'fn f(a, (b = 1), c, ...d) {return()}'],
    [
      'const f = async x => x, g = function () { return 1 }, h = function i() {}',
      '(f = fn f(x) {return(x)}); (g = fn g() {return(1)}); (h = fn i() {})',
    ],
    ['a.b = () => {}; a[b] = () => {}; function* g() {}', '(a.b = fn b() {}); (a[b] = fn () {}); fn g() {}'],
    ['export class A extends B { x = 1; m() {} }', 'class A<extends B> {(x = 1); fn m() {}}'],
    ['abstract class A {}\nconst B = class {}', 'class A<abstract > {}; (B = class <> {})'],
    ['interface A { x: 1 }\ntype B = 1; enum C { X }\ndeclare const d: 1', 'class A<> {}; class B<> {}; class C<> {}'],
    ['if (a) b(); else if (c) { d() } else e()', 'if(a, b(), if(c, {d()}, e()))'],
    ['x = a ? 1 : 2', '(x = if(a, 1, 2))'],
    [
      'switch (x) { case 1: case 2: a(); break; default: b(); case 3: { c(); break } }',
      'if(((x == 1) || (x == 2)), {a()}, if((x == 3), {c()}, {b()}))',
    ],
    ['switch (true) { case a > 1: return 1; case false: }', 'if((a > 1), {return(1)}, {})'],
    ['switch (false) { case a: b() }', 'if((false == a), {b()}, {})'],
    ['for (const x of xs) f(x)\nfor (const k in o) continue', 'loop(x, xs, f(x)); loop(k, keys(o), jump())'],
    ['for (let i = 0; i < n; i++) f(i)', 'loop(i, range(n), f(i))'],
    [
      'for (let i = 1; i < n; i++) {}\nfor (let i = 0; i <= n; i++) {}',
      'loop(i, {(i = 1); (i < n)}, {}); loop(i, {(i = 0); (i <= n)}, {})',
    ],
    [
      'for (;;) break\nfor (f(); a < 1; ) {}\nfor (i = 0; ok; ) {}',
      'loop({}, {}, jump()); loop({}, {f(); (a < 1)}, {}); loop(i, {(i = 0); ok}, {})',
    ],
    ['while (a) b()\ndo { c() } while (d)', 'loop({}, a, b()); loop({}, d, {c()})'],
    ['try { a() } catch (e) { throw e } finally { b() }', 'try({a()}, {b()}, catch<> {throw(e)})'],
    [
      "import a, { b, c as d } from 'm'; import * as e from 'n'; import 'o'",
      'import m: * as a, b as b, c as d; import n: * as e; import o: ',
    ],
    ["import type { A } from 'm'; import types from 'n'", 'import n: * as types'],
    [
      "const a = require('m'), { b, c: d } = await import('n'), e = require(x)",
      'import m: * as a; import n: b as b, c as d; (e = require(x))',
    ],
    ["const a = required('m'), b = reimport('m')", '(a = required("m")); (b = reimport("m"))'],
    ['debugger; delete a.b', 'other:debugger;(); delete a.b'],
  ])('is read in the form that all languages share: %j', async (text, form) => {
    expect(await reading('a.ts', text)).toEqual(form);
  });
});
