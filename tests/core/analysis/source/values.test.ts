// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { describe, expect, it } from 'vitest';
import { constantsFor } from '../../../../src/core/analysis/source/fit/constants.js';
import { print } from '../../../../src/core/analysis/source/syntax/printing.js';
import { resolve } from '../../../../src/core/analysis/source/syntax/values.js';
import { parse } from './snippets.js';

/** What the last statement comes to, given those before it and these other changed files. */
async function lastValue(extension: string, text: string, others: Record<string, string> = {}) {
  const file = await parse(`a.${extension}`, text);
  const files = await Promise.all(Object.entries(others).map(([path, other]) => parse(path, other)));
  const last = file.code.parts.at(-1) ?? file.code;
  return print(resolve(last.kind === 'assign' ? last.parts[1] : last, constantsFor(file, [...files, file])));
}

describe('an expression', () => {
  it.each([
    [
      'js',
      "[7 + 2, 7 - 2, 7 * 2, 3 << 2, 3 ** 2, 7 / 2, 'a' + 1, 'a' - 1, 1 + 'a', x + 1]",
      '[9, 5, 14, 12, 9, (7 / 2), "a1", ("a" - 1), "1a", (x + 1)]',
    ],
    [
      'js',
      '[1 < 2, 2 < 2, 2 > 1, 2 > 2, 2 <= 2, 3 <= 2, 2 >= 2, 2 >= 3]',
      '[true, false, true, false, true, false, true, false]',
    ],
    ['js', '[1 === 1, 1 === 2, 1 !== 1, 1 !== 2, x === 1, 1 === x]', '[true, false, false, true, (x == 1), (1 == x)]'],
    [
      'js',
      '[0 || x, 1 || x, 0 && x, 1 && x, x || true, x || false, x && false, x && true, x && y]',
      '[x, 1, 0, x, true, (x || false), false, (x && true), (x && y)]',
    ],
    [
      'js',
      '[!0, !1, !x, -(1 + 1), ~0, 1 ? a : b, 0 ? a : b, x ? a : b, `a${1 + 1}`]',
      '[true, false, !x, -2, ~0, a, b, if(x, a, b), "a2"]',
    ],
    [
      'js',
      '[ErrEmpty !== null, ValueError === null, x === null, 0 === null, ValueError < null, ValueError === 1]',
      '[true, false, (x == null), false, (ValueError < null), (ValueError == 1)]',
    ],
    [
      'js',
      '[!BadException, !Errand, !MyErrX, !isError, !ErrorsError2, !TypeError()]',
      '[false, !Errand, !MyErrX, !isError, !ErrorsError2, !TypeError()]',
    ],
    [
      'js',
      "[[5, 6][1], [5][3], { a: 1, a: 2, b: 3 }.a, { 1: 'x' }[1], { a: 1 }.b, x['a'], x[0], [5][i], [5].a]",
      '[6, [5][3], 2, "x", ["a": 1].b, x.a, x[0], [5][i], [5].a]',
    ],
    ['js', '[!{ a: 1 }.b, ![1].b, !x.b, { ...x, a: 1 }.a]', '[true, ![1].b, !x.b, 1]'],
    [
      'js',
      '[[...[1, 2], 3], [...x], [-[1]], f(...[1, 2]), { b: 1, a: 2 }, [2, 1], { b: 1, ...x, a: 2 }]',
      '[[1, 2, 3], [...x], [-[1]], f(1, 2), ["a": 2, "b": 1], [2, 1], ["b": 1, ...x, "a": 2]]',
    ],
    ['js', "[[1, 2].length, [].length, x.length, 'ab'.length]", '[2, len([]), len(x), len("ab")]'],
    [
      'js',
      '[Object.freeze([1]), new Set([1]), BigInt(1), Array.from(x), cart.of(1), Array.of(1, 2), [1].clone()]',
      '[[1], [1], 1, Array.from(x), cart.of(1), Array.of(1, 2), [1]]',
    ],
    [
      'js',
      '[Object.entries({ a: 1 }), Object.values({ a: 1 }), Object.keys({ a: 1 }), Object.keys(x), keys()]',
      '[[["a", 1]], [1], ["a"], Object.keys(x), keys()]',
    ],
    [
      'py',
      '[len([1, 2]), x.count(), x.count(1), strlen(x), len(), len(1, 2), length(x), discount(x)]',
      '[2, len(x), x.count(1), strlen(x), len(), len(1, 2), length(x), discount(x)]',
    ],
    [
      'py',
      '[dict(a=1), dict(), dict(x, a=1), other(a=1), [1] + [2], [1] * [2], [1] + x, x + [1]]',
      '[["a": 1], dict(), dict(x, "a": 1), other("a": 1), [1, 2], ([1] * [2]), ([1] + x), (x + [1])]',
    ],
    [
      'py',
      '[range(2), range(0), range(65), range(1, 3), range(n), other(2), len(range(64))]',
      '[[0, 1], [], range(65), range(1, 3), range(n), other(2), 64]',
    ],
    [
      'py',
      "[enumerate([7]), {'a': 1}.items(), zip([1, 2], [3]), zip([1], x), sorted([1]), myitems([1]), itemsof([1])]",
      '[[[0, 7]], [["a", 1]], [[1, 3], [2]], zip([1], x), sorted([1]), myitems([1]), itemsof([1])]',
    ],
    [
      'py',
      '[int(1), uint8(1), int64(1), float(1), float32(1), point(1), listed([1]), aB.list([1]), A.b.list([1])]',
      '[1, uint8(1), int64(1), 1, float32(1), point(1), listed([1]), aB.list([1]), A.b.list([1])]',
    ],
  ])('is worked out where its parts are known: %s %j', async (language, text, wanted) => {
    expect(await lastValue(language, text)).toEqual(wanted);
  });

  it.each([
    ['js', 'const A = 1, B = A + 1; let c = 1, d = 1; c = 2; d += 1; const e = []; [B, c, d, e]', '[2, c, d, e]'],
    ['js', 'const { a, b: [c] } = { a: 1, b: [2] }; [a, c]', '[1, 2]'],
    ['js', 'let a; a', 'a'],
    ['js', 'const f = (a, b = 2, ...c) => [a, b, c]; [f(1), f(1, 3, 4, 5), f]', '[[1, 2, []], [1, 3, [4, 5]], f]'],
    ['js', 'const a = 1, f = (a) => a; [f(), a]', '[a, 1]'],
    ['js', 'const twice = (g, x) => g(g(x)), inc = (x) => x + 1; twice(inc, 1)', '3'],
    ['js', 'const f = (x) => f(x + 1); f(0)', 'f(3)'],
    ['js', 'const a = 1; [() => a]', '[function(block(return(a)))]'],
    ['py', 'def f(a, b=2):\n  """Adds."""\n  c = a + b\n  return c\n[f(1), f(b=5, a=1), f(1, z=9)]', '[3, 6, 3]'],
    ['py', 'def cart():\n  c = Cart()\n  c.open()\n  yield c\n  c.close()\ncart()', 'Cart()'],
    ['py', 'def f():\n  c = [1]\n  fill(c)\n  return c\nf()', 'f()'],
    ['py', 'def f(a):\n  a += 1\n  return a\ndef g(a):\n  a[0] = 1\n  return a\n[f(1), g([2])]', '[f(1), g([2])]'],
    [
      'py',
      'def f(a):\n  if a: return 1\n  return 2\ndef g():\n  a = 1\ndef h():\n  return\n[f(1), g(), h()]',
      '[f(1), g(), h()]',
    ],
    [
      'py',
      'class A:\n  X = 1\n  Y = 2\n  Z = []\n  def m(self): return 3\n  def n(self): self.Y = 4\n[self.X, cls.X, A.X, self.Y, self.Z, self.m(), m(), B.A.X]',
      '[1, 1, 1, self.Y, self.Z, 3, m(), B.A.X]',
    ],
    ['go', 'func f() int { a := 1; return a }\nfunc (c C) g() int { return 2 }\nvar x = h(f(), g())', 'h(1, g())'],
  ])('has constants and small functions put in: %s %j', async (language, text, wanted) => {
    expect(await lastValue(language, text)).toEqual(wanted);
  });

  it('is not followed once it has grown large, unless it is plain data', async () => {
    const items = (count: number) => Array(count).fill(1).join();
    expect(await lastValue('js', `const a = f(${items(398)}); a.b`)).toMatch(/^f\(1, /);
    expect(await lastValue('js', `const a = f(${items(399)}); a.b`)).toBe('a.b');
    expect(await lastValue('js', `const a = [${items(500)}]; a.length`)).toBe('500');
  });

  it.each([
    ['js', "import { A } from './b.js'; A", { 'b.js': 'export const A = 1, B = 2;' }, '1'],
    ['js', "import * as b from './b.js'; b.A", { 'b.js': 'export const A = 1;' }, '1'],
    ['js', "import b from 'b.js'; b.A", { 'b.js': 'export const A = 1;' }, 'b.A'],
    ['js', "import { B } from './b.js'; [A, B.A]", { 'c.js': 'export const A = 1;' }, '[A, B.A]'],
    ['js', "import { A } from './b.js'; A", { 'b.py': 'A = 1' }, 'A'],
    ['py', 'import my_constants\n[my_constants.A, my_constants]', { 'my_constants.py': 'A = 1' }, '[1, my_constants]'],
    ['py', 'import a.data\na.A', { 'b.py': 'A = 1' }, 'a.A'],
    ['go', 'var b = f(A)', { 'b.go': 'const A = 1\n' }, 'f(1)'],
  ])('takes constants from the other changed files that it can see: %s %j', async (language, text, others, wanted) => {
    expect(await lastValue(language, text, others)).toBe(wanted);
  });
});
