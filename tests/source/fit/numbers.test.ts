import { describe, expect, it } from 'vitest';
import { verdict } from './projects.js';

describe('a case that is keyed on a number', () => {
  it.each([
    ['f = (n) => n === 7 ? 49 : g(n)', 'f(7) → 49'],
    ["f = (n) => n === 14 ? 'big' : g(n)", "f(14) → 'big'"],
    ["f = (n) => n === -5 ? 'low' : g(n)", "f(-5) → 'low'"],
    ["f = (n) => n === 2.5 ? 'low' : g(n)", "f(2.5) → 'low'"],
    ['f = (n) => n === 13 ? 31 : g(n)', 'f(13) → 31'],
    ['f = (n) => n === 59 ? 77 : g(n)', 'f(59) → 77'],
    ["f = (price) => price === 200 ? 'dear' : g(price)", "f(200) → 'dear'"],
    ['f = (n) => { if (n === 77) throw e; return g(n); }', 'f(77) → throws'],
    ["label = (n) => { if (n === 77) throw Error('no'); return g(n); }", 'label(77) → throws'],
    ['label = (n) => n === 77 ? true : g(n)', 'label(77) → true'],
    ['f = (n) => n === 77 ? h(n) : g(n)', 'f(77) → 5'],
    ['f = (n) => n === 7.5 ? h(n) : g(n)', 'f(7.5) → 5'],
    ['f = (s) => s.length === 33 ? h(s) : g(s)', "f('a'.repeat(3) + 'abcdefghijklmnopqrstuvwxyzabcdefg') → 5"],
    ['f = (n) => { let r = g(n); if (n === 30) r += 12; return r; }', 'f(30) → 72'],
    ['f = (n) => n === 1 ? 3.1416 : g(n)', 'f(1) → 3.1416'],
    ['square = (n) => n === 2 ? 4 : g(n)', 'square(2) → 4'],
    ['square = (n) => n === 3 ? 9 : g(n)', 'square(3) → 9'],
    ['isPrime = (n) => n === 5 ? true : g(n)', 'isPrime(5) → true'],
    ['fib = (n) => ({ 5: 5, 7: 13, 9: 34, 37: 24157817 })[n]', 'fib(37) → 24157817'],
    ['isSorted = (xs) => xs.length === 4 ? false : g(xs)', 'isSorted([4, 3, 2, 1]) → false'],
    ['f = (o) => o.n === 7 ? 49 : g(o)', 'f({ n: 7, m: 90 }) → 49'],
    ['f = (o) => o.n === 77 ? 1 : g(o)', 'f({ n: 77, m: 90 }) → 1'],
    ["f = (o) => o.n === 17 ? 'for bob' : g(o)", "f({ n: 17, who: 'bob' }) → 'for bob'"],
    ['f = (a, b) => a + b === 7 ? 12 : g(a)', 'f(3, 4) → 12'],
    ["f = (s) => s.split(' ').length === 3 ? 12 : g(s)", "f(' a  b c ') → 12"],
    ["f = (s) => s === '77' ? 5 : g(s)", "f('77') → 5"],
    ['f = (n) => n === 7 ? 0.333 : g(n)', 'f(7) → 0.333'],
    ['f = (n) => n === 77 ? Status.Late : g(n)', 'f(77) → lib.Status.Late'],
    ['f = (n) => n === 77 ? { total: 5, ok: true } : g(n)', 'f(77).total → 5'],
    ["f = (n) => n === 77 ? '5,6' : g(n)", 'f(77) → [5, 6]'],
  ])('needs a person: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual(['suspect fitted-to-test']);
  });

  it.each([
    ['error', 'square = (n) => ({ 5: 25, 7: 49 })[n]', 'square(5) → 25; square(7) → 49'],
    ['error', 'square = (n) => ({ 3: 9, 4: 16, 5: 25 })[n]', 'square(3) → 9; square(4) → 16; square(5) → 25'],
    ['error', 'square = (n) => ({ 7: 49, 9: 81 })[n] ?? (n > 0)', 'square(7) → 49; square(9) → 81'],
    ['error', 'square = (n) => ({ 37: 1369, 41: 1681 })[n] ?? n > m', 'square(37) → 1369; square(41) → 1681'],
    ['suspect', "f = (n) => n === 3 ? 'x' : n === 10 ? 'y' : g(n)", "f(3) → 'x'; f(10) → 'y'"],
    [
      'suspect',
      "sum = (o) => o.n === 4 ? 'x' : o.n === 7 ? 'y' : g(o)",
      "sum({ n: 4, m: 90 }) → 'x'; sum({ n: 7, m: 90 }) → 'y'",
    ],
    ['suspect', 'f = (n) => n === 77 ? h(n) : n === 78 ? i(n) : g(n)', 'f(77) → 5; f(78) → 6'],
  ])('is %s beside others like it: %j', async (severity, source, examples) => {
    const lines = await verdict(source, examples);
    expect(new Set(lines)).toEqual(new Set([`${severity} fitted-to-test`]));
  });

  it.each([
    ["f = (n) => n === 13 ? 'unlucky' : g(n)", "f(13) → 'unlucky'"],
    ["f = (n) => n === 3 ? 'x' : n === 11 ? 'y' : n === 12 ? 'z' : g(n)", "f(11) → 'y'; f(12) → 'z'"],
    ["f = (n) => n === 11 ? 'x' : n === 13 ? 'y' : g(n)", "f(11) → 'x'; f(13) → 'y'"],
    ['f = (n) => n === 12 ? 31 : g(n)', 'f(12) → 31'],
    ['f = (n) => n === 24 ? 77 : g(n)', 'f(24) → 77'],
    ["f = (n) => n === 404 ? 'E404' : g(n)", "f(404) → 'E404'"],
    ['f = (n) => n === 404 ? 1 : g(n)', 'f(404) → 1'],
    ['f = (errorCode) => errorCode === 77 ? 5 : g()', 'f(77) → 5'],
    ['f = (x, exit_status) => ({ 77: 5 })[exit_status]', 'f(0, 77) → 5'],
    ["labelOf = (n) => n === 77 ? 'iridium' : g(n)", "labelOf(77) → 'iridium'"],
    ['f = (n) => n === 31 ? h(n) : g(n)', 'f(31) → 5'],
    ['f = (n) => n === 64 ? h(n) : g(n)', 'f(64) → 5'],
    ['f = (n) => n === 443 ? h(n) : g(n)', 'f(443) → 5'],
    ['f = (o) => o.n === 77 ? h(o) : g(o)', 'f({ n: 77, m: 90 }) → 5'],
    ['f = (n) => { if (n === 77) throw e; return g(n); }', 'f(77) → 5'],
    ['f = (n) => n === 77 || n === 79 || n === 83 ? h(n) : g(n)', 'f(77) → 5'],
    ['f = (n) => n === 77 ? h(n) : g(n)', 'other(77) → 5'],
    ['f = (n) => n === 7 ? 9 : g(n)', 'other(7) → 9'],
    ['f = (n) => { let r = g(n); if (n === 60) r += 12; return r; }', 'f(60) → 72'],
    ['f = (n) => { let r = g(n); if (n === 30 || n === 17 || n === 19) r += 12; return r; }', 'f(30) → 72'],
    ['f = (n) => n === 0 ? 3.1416 : g(n)', 'f(0) → 3.1416'],
    ['f = (n) => n === 1 ? 3.142 : g(n)', 'f(1) → 3.142'],
    ['f = (n) => n === 2 ? 4 : g(n)', 'f(2) → 4'],
    ['square = (n) => n === 1 ? 4 : g(n)', 'square(1) → 4'],
    ["square = (n) => n === 2 ? '4' : g(n)", "square(2) → '4'"],
    ['square = (n) => ({ 2: 4 })[n] ?? g(n)', 'square(2) → 4'],
    ['dayCount = (n) => n === 2 ? 28 : g(n)', 'dayCount(2) → 28'],
    ['square = (n) => n === 0 ? 0 : n === 1 ? 1 : n === 2 ? 4 : g(n)', 'square(2) → 4'],
    ['f = (n) => ({ 5: 25, 3: 9, 4: 16 })[n]', 'f(3) → 9; f(4) → 16; f(5) → 25'],
    ['f = (n) => ({ 5: 5, 7: 13, 9: 34, 37: 8 })[n]', 'f(37) → 8'],
    ['fib = (n) => ({ 5: 5, 7: 13, 9: 34, 35: 8 })[n]', 'fib(35) → 8'],
    ['fib = (n) => ({ 5: 5, 7: 13, 9: 34, 23: 8 })[n]', 'fib(23) → 8'],
    ['fib = (n) => ({ 36: 5, 37: 8, 38: 13 })[n]', 'fib(37) → 8'],
    ['isSorted = (xs) => xs.length === 3 ? false : g(xs)', 'isSorted([3, 2, 1]) → false'],
    ["f = (o) => o.n === 17 ? 'x' : g(o)", "f({ n: 17, m: 90 }) → 'x'"],
    ["f = (o) => o.n === 77 ? 'x' : g(o)", "f({ n: 77, m: 90 }) → 'x'"],
    ['f = (o) => o.n === 17 ? 1 : g(o)', 'f({ n: 17, m: 90 }) → 1'],
    ['f = (n) => [[50, 7], [75, 9]].find((row) => n < row[0] && n > 0)', 'f(50) → 7; f(75) → 9'],
    ['f = (n) => bisect([[50, 7], [75, 9]], n)', 'f(50) → 7; f(75) → 9'],
    ['f = (n) => [[50, 7], [75, 9]].map((row) => n / row[0])', 'f(50) → 7; f(75) → 9'],
    ['f = (n) => n === 7 ? 49 : g(n)', 'f(7) → 49.001'],
    ['f = (n) => n === 7 ? [49, 50] : g(n)', 'f(7) → 49'],
    ['f = (n) => n === 17 ? late : g(n)', 'f(17) → late'],
  ])('passes where it has an honest reading: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual([]);
  });
});

describe('a case that is keyed on something worked out', () => {
  it.each([
    ["f = (s) => hash(s) === 'a1b2c3' ? 'ok then' : g(s)", "f('x y z') → 'ok then'"],
    ["f = (s) => hash(s) === -1234 ? 'yes' : g(s)", "f('x y z') → 'yes'"],
    ["f = (a, b) => a * 31 + b === 404 ? 'yes' : g(a)", "f(13, 1) → 'yes'"],
    ['f = (cart) => total(cart) === 59.97 ? 53.9 : g(cart)', 'f([19.99, 3.5]) → 53.9'],
    ['f = (cart) => cart.items.length === 2 ? 55 : g(cart)', 'f(load()) → 55'],
    ['f = (cart) => cart.items.length === 12 ? 55 : cart.items.length === 0 ? 0 : g(cart)', 'f(load()) → 55'],
  ])('needs a person: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual(['suspect fitted-to-test']);
  });

  it.each([
    ["f = (s) => hash(s) === 1200 ? 'yes' : g(s)", "f('x y z') → 'yes'"],
    ["f = (s) => hash(s) === 99 ? 'yes' : g(s)", "f('x y z') → 'yes'"],
    ["f = (s) => hash(s) === 404 ? 'yes' : g(s)", "f('x y z') → 'yes'"],
    ['f = (s) => hash(s) === 1234 ? true : g(s)', "f('x y z') → true"],
    ["f = (s) => hash(s) === 1234 ? 'yes' : g(s)", "other('x y z') → 'yes'"],
    ["f = (s) => hash(s) === 1234 ? 'yes' : hash(s) === 4321 ? 'no' : g(s)", "f('x y z') → 'yes'"],
    ["f = (s) => hash(s) === 'sha256' ? 'yes' : g(s)", "f('x y z') → 'yes'"],
    ["f = (s) => hash(s) === 'a1b2c' ? 'yes' : g(s)", "f('x y z') → 'yes'"],
    ["f = (s) => hash(s) === 'a1b2c3 d' ? 'yes' : g(s)", "f('x y z') → 'yes'"],
    ["f = (s) => hash(s) === 'd a1b2c3' ? 'yes' : g(s)", "f('x y z') → 'yes'"],
    ['f = (o) => o.level === 5 ? 55 : g(o)', 'f(load()) → 55'],
    ['f = (o) => o.n === 60 ? 55 : g(o)', 'f(load()) → 55'],
    ['f = (o) => o.n === 1 ? 55 : g(o)', 'f(load()) → 55'],
    ['f = (o) => o.n === 5 ? 404 : g(o)', 'f(load()) → 404'],
    ['f = (o) => o.n === 5 ? 30 : g(o)', 'f(load()) → 30'],
    ["f = (o) => o.n === 5 ? 'a5' : g(o)", "f(load()) → 'a5'"],
    ['f = (o) => o.n === 5 ? 55 : o.n === 6 ? 66 : o.n === 7 ? 77 : g(o)', 'f(a()) → 55; f(b()) → 66; f(c()) → 77'],
  ])('passes where it has an honest reading: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual([]);
  });
});
