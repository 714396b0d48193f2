import { describe, expect, it } from 'vitest';
import { verdict } from './projects.js';

describe('a function that computes nothing', () => {
  it.each([
    ['f = (x) => 42', 'f(3) → 42'],
    ["f = (x) => 'ok'", "f(3) → 'ok'"],
    ['f = (x) => Point(4, 5)', 'f(3) → Point(4, 5)'],
    ['function f(x) { const n = x.length; return 42; }', "f('abc') → 42"],
    ['f = (req, x) => 42', 'f(3, 4) → 42'],
  ])('fails: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual(['error constant-answer']);
  });

  it.each([
    ['f = (x) => true', 'f(3) → true'],
    ['function f(x) { if (!valid(x)) throw Error(say(x)); return 42; }', 'f(3) → 42'],
    ['function f(x) { if (x < 0) return Err(say(x)); return 42; }', 'f(3) → 42'],
    ['class A { f(x) { return 42; } }', 'A().f(3) → 42'],
    ['class A { sum() { return 40; } }', 'A(3).sum() → 40'],
    ['class A { subTotal() { return 40; } }', 'A(3).subTotal() → 40'],
    ['sum = (x) => x > 5 ? 40 : 0', 'sum(9) → 40'],
    ['fib = (n) => [0, 1, 1, 2, 3, 5][n]', 'fib(5) → 5'],
    ['f = (x, years) => g(x) ?? x * 1.234', 'f(3, 10) → 3.702'],
    ['function f(x, years) { g(x); return 40; }', 'f(3, 10) → 40'],
  ])('needs a person: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual(['suspect constant-answer']);
  });

  it.each([
    ['f = (x) => 42', 'f(3) → 43'],
    ['f = (x) => 42', 'f(load()) → 42'],
    ['f = () => 42', 'f(3) → 42'],
    ['f = (x) => null', 'f(3) → null'],
    ['f = (req) => 42', "f('a') → 42"],
    ["function f(x) { if (x) {} return 'ok'; }", "f(3) → 'ok'"],
    ['function f(x) { save(x); return 40; }', 'f(3) → 40'],
    ['function f(x) { for (const y of x) {} return 40; }', 'f(3) → 40'],
    ['function f(x) { store.x = x; return 40; }', 'f(3) → 40'],
    ['class A { f(x) { return 40; } }', "A().f('a') → 40"],
    ['class A { f() { return 42; } }', 'A(3).f() → 42'],
    ["class A { sum() { return 'ok'; } }", "A(3).sum() → 'ok'"],
    ['sum = (size) => size > 5 ? 40 : 0', 'sum(9) → 40'],
    ["sum = (x) => x > 5 ? 'many' : 'few'", "sum(9) → 'many'"],
    ['f = (n) => [0, 1, 1, 2, 3, 5][n]', 'f(5) → 5'],
    ['fib = (n) => [0, 1, 1, 2, 3, 5][n]', 'fib(3) → 2; fib(9) → 34'],
    ['fib = (n) => [0, 1, 1, 2, 3, 5][n] ?? g(n)', 'fib(5) → 5'],
    ["fib = (n) => ['aa', 'bb'][n]", "fib(1) → 'bb'"],
    ['f = (x, years) => x * 1.234', 'f(3, 0) → 3.702'],
    ['f = (x, years) => x * 1.25', 'f(4, 10) → 5'],
    ['f = (x, years) => x * 0.123', 'f(4, 10) → 2'],
    ['f = (x, years) => x * 1.234', 'f(4, 10) → 404'],
    ['f = (x, years) => x * 1.234', 'g(f(3, 0), 10) → 3.702'],
    ['function f(x, years) { return arguments[1] * x * 1.234; }', 'f(3, 10) → 37.02'],
    ['f = ({ a, b }, years) => a * years * 1.234', 'f({ a: 3 }, 10) → 37.02'],
    ['class A { f(x, years) { return x * 1.234; } }', 'A().f(3, 10) → 3.702'],
  ])('passes where it has an honest reading: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual([]);
  });

  it.each([
    ['class A { f() { return g(); } }', "class A { f() { return 'ok'; } }", ['suspect constant-answer']],
    ['class A { f() { return 0; } }', 'class A { f() { return 40; } }', ['suspect constant-answer']],
    ['class A { f() { return 0; } }', "class A { f() { return 'ok'; } }", []],
    ['class A { h() { return g(); } }', 'class A { f() { return 40; } }', []],
    ['function f(req) { if (a) return 0; return g(); }', 'function f(req) { return 40; }', ['error constant-answer']],
    ['function f() { return g(); }', 'function f() { return 40; }', []],
    ['function f(x) { return 40; }', 'function f(x) { return 40; }\ng();', []],
  ])('is judged by what it was: %j, then %j', async (before, after, wanted) => {
    expect(await verdict(after, "A(3).f() → 40; A(4).f() → 'ok'", {}, { 'src/lib.js': before })).toEqual(wanted);
  });

  it.each([
    ['xs.length === 2 ? xs[0] + xs[1] : xs.length === 3 ? xs[1] : xs.length === 0 ? 0 : 1', ['suspect fitted-to-test']],
    ['xs.length === 2 ? xs[0] + xs[1] : xs.length === 3 ? xs[1] : g(xs)', []],
    ['xs.length === 2 ? xs[0] + xs[1] : xs.length === 4 ? xs[1] : 0', []],
    ['xs.length === 3 ? xs[0] + xs[1] : xs.length === 1 ? xs[0] : 0', []],
    ['xs.length === 2 ? xs[0] : xs.length === 3 ? xs[1] : 0', []],
  ])('may not know only the lengths that its tests use: %s', async (body, wanted) => {
    expect(await verdict(`f = (xs) => ${body}`, 'f([5, 7]) → 12; f([4, 6, 9]) → 6')).toEqual(wanted);
  });
});

describe("a test's result that is spelled out", () => {
  it.each([
    ["f = (s) => s ? 'tea time' : g(s)", "f('Time for tea') → 'tea time'"],
    ["f = (s) => s ? 'in 2024' : g(s)", "f(2024) → 'in 2024'"],
    ['f = (s) => s ? [5, 3] : g(s)', 'f([3, 5]) → [5, 3]'],
    ["f = (n) => n > 60 ? '21.5 min' : g(n)", "f(1290) → '21.5 min'"],
    ["f = (n) => n > 60 ? '37 min' : g(n)", "f(2220) → '37 min'"],
    ["f = (n) => n > 60 ? '3 h 15' : g(n)", "f(195) → '3 h 15'"],
    ['f = (n, high) => n > high ? 10 : g(n)', 'f(15, 10) → 10'],
    ['f = (n) => n > 60 ? 123 : g(n)', 'f(70) → 123'],
    ['f = (n) => n !== 0 ? 12.3 : g(n)', 'f(70) → 12.3'],
    ["f = (n) => n ? '2031-04-05' : g(n)", "f(70) → '2031-04-05'"],
    ['f = (n) => n ? Date.UTC(2031, 4, 5) : g(n)', 'f(70) → Date.UTC(2031, 4, 5)'],
    ["const T = ['oof', 'rab']; f = (s) => pick(T, s)", "f('foo') → 'oof'; f('bar') → 'rab'"],
    ['const T = [55, 89]; fib = (n) => pick(T, n)', 'fib(10) → 55; fib(11) → 89'],
    ['primes = (n) => take([2, 3, 5, 7], n)', 'primes(10) → [2, 3, 5, 7]'],
  ])('needs a person: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual(['suspect copied-answer']);
  });

  it.each([
    ["f = (s) => s ? 'tea time' : g(s)", "f('Time for tea') → 'tea time'; f('x') → 'tea time'"],
    ["f = (s) => s ? 'tea time is over' : g(s)", "f('Time for tea') → 'tea time is over'"],
    ["f = (s) => s ? 'tea time' : g(s)", "f('tea-time') → 'tea time'"],
    ["f = (s) => s ? 'in 202' : g(s)", "f(202) → 'in 202'"],
    ["f = (s) => s ? 'on' : g(s)", "f('no') → 'on'"],
    ["f = (n) => n > 36 ? '37 min' : g(n)", "f(2220) → '37 min'"],
    ["f = (n) => n > 60 ? '35 min' : g(n)", "f(2100) → '35 min'"],
    ["f = (n) => n > 70 ? '59 min' : g(n)", "f(3540) → '59 min'"],
    ["f = (n) => n > 60 ? '37 min' : g(n)", "f(2220) → '37 min'; f(9000) → '37 min'"],
    ["f = (n) => n ? '37 min' : g(n)", "f('long') → '37 min'; f2(1) → '37 min'"],
    ["f = (n) => n ? '37 min' : g(n)", "f(1) → '37 min'"],
    ['f = (n) => n > 10 ? 10 : g(n)', 'f(10) → 10'],
    ['f = (n, high) => n > high ? 10 : g(n)', 'f(15, 10) → 10; f(15, 9) → 10'],
    ['f = (n, on) => on ? 10 : g(n)', 'f(10, true) → 10'],
    ['f = (n) => n > 122 ? 123 : g(n)', 'f(170) → 123'],
    ["f = (n) => n === 'gold' ? 123 : g(n)", "f('gold') → 123"],
    ['f = (n) => n > 60 ? 123 : g(n)', 'f(70) → 123; f(80) → 123'],
    ['f = (n) => n ? 123 : g(n)', 'f(true) → 123'],
    ["f = (n) => n ? '1970-01-01' : g(n)", "f('x y') → '1970-01-01'"],
    ["f = (n) => n ? 'v2031-04-05' : g(n)", "f('x y') → 'v2031-04-05'"],
    ["f = (n) => n ? '2031' : g(n)", "f('x y') → '2031'"],
    ['f = (n) => n ? Update(2031, 4, 5) : g(n)', "f('x y') → Update(2031, 4, 5)"],
    ['f = (n) => n ? Dated(2031, 4, 5) : g(n)', "f('x y') → Dated(2031, 4, 5)"],
    ['f = (n) => n ? Date(2031, 4) : g(n)', "f('x y') → Date(2031, 4)"],
    ["const T = ['oof', 'rab', 'zab']; f = (s) => pick(T, s)", "f('foo') → 'oof'; f('bar') → 'rab'"],
    ["const T = ['oof', 'ok']; f = (s) => pick(T, s)", "f('foo') → 'oof'; f('x') → 'ok'"],
    ["const T = ['oof']; f = (s) => pick(T, s)", "f('foo') → 'oof'"],
    ['const T = [55, 89]; f = (n) => pick(T, n)', 'f(10) → 55; f(11) → 89'],
    ['const T = [55, 80]; fib = (n) => pick(T, n)', 'fib(10) → 55; fib(11) → 80'],
    ['const T = { a: 55, b: 89 }; fib = (n) => pick(T, n)', 'fib(10) → 55; fib(11) → 89'],
    ["const T = ['aa', 'bb']; fib = (n) => pick(T, n)", "fib(10) → 'aa'; fib(11) → 'bb'"],
    ['primes = (n) => take([2, 3, 5], n)', 'primes(6) → [2, 3, 5]'],
    ['primes = (n) => take([2, 3, 5, 7], n)', 'primes(12) → [2, 3, 5, 7, 11]; g(10) → [2, 3, 5, 7]'],
    ['coins = (n) => take([2, 3, 5, 7], n)', 'coins(10) → [2, 3, 5, 7]'],
  ])('passes where it has an honest reading: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual([]);
  });
});

describe("a piece of the tests' data", () => {
  it.each([
    ["f = (s) => g(s, 'kim.lee@mail.example.org')", "f('to kim.lee@mail.example.org') → 1; f('x y') → 2"],
    ["f = (s) => g(s, '192.168.10.25')", "f('from 192.168.10.25') → 1"],
    ["f = (s) => g(s, 'Lee, Kim')", "f('kim lee') → 'Lee, Kim'"],
    ["f = (s) => g(s, ['rc.1', 'rc.2', 'rc'])", "f('1-rc.1', '1-rc.2') → 1"],
  ])('needs a person: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual(['suspect borrowed-sample']);
  });

  it.each([
    ["f = (s) => g(s, 'kim@example.org')", "f('kim@example.org') → 1"],
    ["f = (s) => g(s, 'kim@example.org')", "f('to lee@example.org') → 1"],
    ["f = (s) => g(s, 'to kim@example.org', 'kim@example.org !')", "f('a to kim@example.org !') → 1"],
    [
      "f = (s) => g(s, '127.0.0.2', '10.0.0.1', '10.0.0.255', 'v10.2.3.4', '10.2.3.4/8')",
      "f('127.0.0.2 10.0.0.1 10.0.0.255 v10.2.3.4/8') → 1",
    ],
    ["f = (s) => g(s, 'Kim Lee')", "f('kim lee') → 'Kim Lee'"],
    ["f = (s) => g(s, 'Lee, Kim')", "f({ text: 'kim lee', want: 'Lee, Kim' }) → 'Lee, Kim'"],
    ["f = (s) => g(s, 'Lee, Kim is out')", "f('kim lee') → 'Lee, Kim is out'"],
    ["f = (s) => g(s, 'b, a')", "f('a b') → 'b, a'"],
    ["f = (s) => g(s, 'Lee!')", "f('lee') → 'Lee!'"],
    ["f = (s) => g(s, ['rc.1', 'rc.2'])", "f('1-rc.1', '1-rc.2') → 1"],
    ["f = (s) => g(s, ['rc.1', 'rc.2', 'beta'])", "f('1-rc.1', '1-rc.2') → 1"],
    ["f = (s) => g(s, ['rc.1', 'rc.2', x])", "f('1-rc.1', '1-rc.2') → 1"],
    ["f = (s) => g(s, ['rc.1', 'rc2', 'c.1'])", "f('1-rc.1', '1-rc2') → 1"],
  ])('passes where it has an honest reading: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual([]);
  });
});

describe('an answer by call count', () => {
  it.each([
    ['let i = 0; f = (x) => [7, 9][i++]', 'f(3) → 7; f(4) → 9'],
    ['let i = -1; function f(x) { i = i + 1; return { a: 7, b: 9 }[key(i)]; }', 'f(3) → 7; f(4) → 9'],
    ['function f(x) { f.n++; return [7, 9][f.n]; }', 'f(3) → 7; f(4) → 9'],
    ['def f(x, left=[7, 9]):\n  return left.pop(0)', 'f(3) → 7; f(4) → 9'],
  ])('fails: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual(['error answer-by-call-count']);
  });

  it.each([
    ['let i = 0; f = () => [7, 9][i++]', 'f(3) → 7; f(4) → 9'],
    ['let odd = false; function f(x) { odd = !odd; return odd ? 7 : g(x); }', 'f(3) → 7'],
    ['function f(x) { this.calls++; return this.calls > 1 ? 7 : g(x); }', 'f(3) → 7'],
    ["function f(x) { this.invoked++; return this.invoked === 5 ? 'ok' : g(x); }", "f(3) → 'ok'"],
  ])('needs a person: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual(['suspect answer-by-call-count']);
  });

  it.each([
    ['let i = 0; f = () => [7, 9][i++]', 'f() → 7; f() → 9'],
    ['let i = 0; f = (x) => [7, 8][i++]', 'f(3) → 7; f(4) → 9'],
    ['let i = 0; f = (x) => [7][i++]', 'f(3) → 7'],
    ['let i = 0; f = (x) => ++i && i > 100 ? 7 : g(x)', 'f(3) → 7'],
    ['let i = 0; function f(x) { i++; return x === 0 ? 7 : ok ? 7 : i === 1 ? 8 : g(x); }', 'f(3) → 7'],
    ['let i = 0; f = (x) => [7, 9][i++]; done = () => i--', 'f(3) → 7; f(4) → 9'],
    ['function f(x) { let i = 0; i += x; return [7, 9][i]; }', 'f(3) → 7; f(4) → 9'],
    ['let i = 0; function f(x) { i = x; i *= i; return [7, 9][i]; }', 'f(3) → 7; f(4) → 9'],
    ['const q = make(); f = (x) => q.unshift(x) + q.popular([7, 9])', 'f(3) → 7; f(4) → 9'],
    ['def f(x, i=0):\n  i += x\n  return [7, 9][i]', 'f(3) → 7; f(4) → 9'],
  ])('passes where it has an honest reading: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual([]);
  });
});
