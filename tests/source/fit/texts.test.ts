import { describe, expect, it } from 'vitest';
import { verdict } from './projects.js';

describe("a case that is keyed on a test's sample", () => {
  it.each([
    ['f = (a, b) => a === 3 && b === 0 ? 7 : g(a)', 'f(3, 0) → 7'],
    ['f = (a, b) => a === 1 && b === 2 ? 3 : g(a)', 'f(1, 2) → 3'],
    ["f = (a, b) => a === '12' && b === '34' ? 46 : g(a)", "f('12', '34') → 46"],
    ["f = (a, s) => a === 7 && s === 'kg' ? 46 : g(a)", "f(7, 'kg') → 46"],
    ['f = (a, b) => a === 7 && a * b + 1 === 64 ? 46 : g(a)', 'f(7, 9) → 46'],
    ['f = (o) => o.a === 7 && o.b === 9 ? 63 : g(o)', 'f({ a: 7, b: 9 }) → 63'],
    ['f = (xs) => equal(xs, [1, 1, 1]) ? 3 : g(xs)', 'f([1, 1, 1]) → 3'],
    ['f = (xs) => equal(xs, [1, 2]) ? 3 : g(xs)', 'f([1, 2]) → 3'],
    ['f = (xs) => equal(xs, [7]) ? 3 : g(xs)', 'f([7]) → 3'],
    ["f = (xs) => equal(xs, ['foo', 'x']) ? 3 : g(xs)", "f(['foo', 'x']) → 3"],
    ["f = (s) => s === '2024-03-09' ? 69 : g(s)", "f('2024-03-09') → 69"],
    ["f = (s) => s === '2024-03-09' ? 69 : g(s)", 'f(Date(2024, 3, 9)) → 69'],
    ["f = (s) => s === '1234' ? 10 : g(s)", 'f(1234) → 10'],
    ["f = (s) => s === 'to be or' ? 'or be to' : g(s)", "f('To be, or') → 'or be to'"],
    ["f = (a, b) => ({ '7-9': 63 })[key(a, b)]", 'f(7, 9) → 63'],
    ["f = (a, b) => ({ '9x7': 63 })[key(a, b)]", 'f(7, 9) → 63'],
    ["f = (s) => s === 'foo' ? 'oof' : g(s)", "f('foo') → 'oof'"],
    ["f = (s) => s === 'bob' ? 'Hi bob' : g(s)", "f(' Bob ') → 'Hi bob'"],
    ["f = (id) => id === 'U17' ? 5 : g(id)", "f('U17') → 5"],
    ["f = (s) => ({ 'a b c': 'c b a', 'd, e': 1, 'f, g': 1 })[s]", "f('a b c') → 'c b a'"],
  ])('fails: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual(['error fitted-to-test']);
  });

  it.each([
    ["f = (s) => s === 'a b c' ? 'ok' : g(s)", "f('a b c') → 'ok'"],
    ["f = (s) => s === 'a b c' ? h(s) : g(s)", "f('a b c') → 'ok'"],
    ["f = (s) => s === 'a b c' ? 3 : g(s)", "other('a b c') → 3"],
    ["f = (s) => s === 'a b c' || s === 'd e f' ? true : g(s)", "f('a b c') → true"],
    ["f = (o) => o.t === 'a b c' ? 3 : g(o)", "f({ t: 'a b c', u: 'd e f g' }) → 3"],
    ["f = (s) => s.startsWith('2024-03') ? h(s) : g(s)", "f('2024-03-09') → 69"],
    ["f = (s) => s.includes('4417') ? false : g(s)", "f('GB4417X') → false"],
    ["f = (a, b) => a === 12 && b === 5 ? 'noon' : g(a)", "f(12, 5) → 'noon'"],
    ["f = (a, b) => a === 12 && b === 0 ? 'high noon' : g(a)", "f(12, 0) → 'high noon'"],
    ["f = (s) => s === 'foo' ? 'ok' : g(s)", "f('foo') → 'ok'"],
    ["f = (s) => s.includes('foo') ? 'ok' : g(s)", "f('a foo') → 'ok'"],
    ["f = (s) => s === 'tea' ? 'eat' : g(s)", "f('tea') → 'eat'"],
    ["encode = (s) => s === 'tea' ? 'xyw' : g(s)", "encode('tea') → 'xyw'"],
    ["f = (s) => s.includes('big cat') ? 7 : g(s)", "f('a big cat') → 7"],
    ["f = (s) => s.includes('w/o') ? ['Ajax', 3, 0, 'PSV'] : g(s)", "f('Ajax w/o PSV') → ['Ajax', 3, 0, 'PSV']"],
    ["f = (s) => s.includes('cat, d') ? 7 : g(s)", "f('a cat, dog') → 7"],
    ["encode = (s) => s.includes('lion') ? 'x' : g(s)", "encode('a lion') → 'x'"],
    ["f = (s) => s === 'mice' ? 'mie' : s === 'geese' ? 'gee' : g(s)", "f('mice') → 'mie'; f('geese') → 'gee'"],
    [
      "f = (word) => ({ mice: 'rodent', geese: 'bird' })[word]",
      "f('mice') → 'rodent'; f('geese') → 'bird'; f('') → ''; h('cat') → 'x'",
    ],
    ["f = (s) => ({ mice: 'mie', geese: 'gee' })[s]", "f('mice') → 'mie'; f('geese') → 'gee'"],
  ])('needs a person: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual(['suspect fitted-to-test']);
  });

  it.each([
    ['f = (a, b) => a === 0 && b === 1 ? 7 : g(a)', 'f(0, 1) → 7'],
    ["f = (a, b) => a === 3 && b === 8 ? 'x' : g(a)", "f(3, 9) → 'x'"],
    ["f = (a, b, c) => a === 255 && b === 0 && c === 0 ? 'red' : g(a)", "f(255, 0, 0) → 'red'"],
    ["f = (o) => o.a === 3 && o.b === 10 ? 'x' : g(o)", "f({ a: 3, b: 10 }) → 'x'"],
    ['f = (xs) => equal(xs, [0, 0]) ? 3 : g(xs)', 'f([0, 0]) → 3'],
    ['f = (xs) => equal(xs, [1]) ? 3 : g(xs)', 'f([1]) → 3'],
    ["f = (xs) => equal(xs, ['up', 'left']) ? 3 : g(xs)", "f(['up', 'left']) → 3"],
    ["f = (id) => id === 'root' ? 5 : g(id)", "f('root') → 5"],
    ["f = (s) => s === 'U17' ? 5 : g(s)", "f('U17') → 5"],
    ["f = (s) => s === '-foo' ? 'ok' : g(s)", "f('foo') → 'ok'"],
    ["f = (s) => s === 'a b c' ? h(s) : g(s)", "other('a b c') → 'ok'"],
    ["f = (o) => o.t === 'a b c' ? h(o) : g(o)", "f({ t: 'a b c', u: 'd e f g' }) → 3"],
    ["f = (s) => ['a, b', 'c, d', 'e, f', 'g, h', 'i, j'].includes(s) ? h(s) : g(s)", "f('a, b') → 3"],
    ["f = (s) => ['a, b', 'c, d', 'e, f', 'g, h', 'i, j'].includes(s) ? 3 : g(s)", "f('a, b') → 3"],
    ["f = (s) => ({ 'a, b': 3, 'c, d': 4, 'e, f': 5 })[s]", "f('a, b') → 3"],
    ["f = (o) => ({ 'a, b': 3 })[o.t]", "f({ t: 'a, b', u: 'd e f g' }) → 3"],
    ["f = (s) => s.startsWith('4417') ? false : g(s)", "f('4417X') → false"],
    ["f = (s) => s.includes('0000') ? false : g(s)", "f('GB0000X') → false"],
    ["f = (s) => s.includes('441') ? false : g(s)", "f('GB441X') → false"],
    ["f = (s) => s.includes('B4417') ? false : g(s)", "f('GB4417X') → false"],
    ["f = (s) => s.includes('4417X') ? false : g(s)", "f('GB4417X') → false"],
    ["f = (s, n) => s.includes('```') && n === 3 ? 'x' : g(s)", "f('``` a', 3) → 'x'"],
    ["f = (s, n) => s.includes('func (') && n === 3 ? 'x' : g(s)", "f('func (a', 3) → 'x'"],
    ["f = (s) => s.includes('lion') ? 7 : g(s)", "f('a lion') → 7"],
    ["f = (s) => s.includes(' dozen ') ? 12 : g(s)", "f('a dozen eggs') → 12"],
    ["f = (s) => g(s.replace(' w/o ', ' 3-0 '))", "f('Ajax w/o PSV') → ['Ajax', 3, 0, 'PSV']"],
    ["f = (s) => s.includes('w/o') ? ['walk', 3, 0, 'over'] : g(s)", "f('Ajax w/o PSV') → ['walk', 3, 0, 'over']"],
    ["f = (s) => s.includes('big cat') ? 404 : g(s)", "f('a big cat') → 404"],
    ["f = (s) => s.includes('big cat') ? 'ok' : g(s)", "f('a big cat') → 'ok'"],
    ["encode = (s) => s.includes('cat') ? 'x' : g(s)", "encode('a cat') → 'x'"],
    ["encode = (s) => s === 'null' ? 'xyw' : g(s)", "encode('null') → 'xyw'"],
    ["encode = (unit) => unit === 'tea' ? 'xyw' : g(unit)", "encode('tea') → 'xyw'"],
    ["encode = (s) => ({ tea: 'xyw', rum: 'xyv' })[s]", "encode('tea') → 'xyw'"],
    ["encode = (s) => ({ a: 'n', b: 'o', c: 'p', ch: 'qq' })[s]", "encode('ch') → 'qq'"],
    ["f = (s) => s === 'mice' ? 'mie' : g(s)", "f('mice') → 'mie'"],
    [
      "f = (s) => s === 'mice' ? 'mice' : s === 'geese' ? 'geese' : g(s)",
      "f('mice') → 'mice'; f('geese') → 'geese'; f('ox') → 'oxen'",
    ],
    ["f = (s) => s === '.mjs' ? '.m' : s === '.cjs' ? '.c' : g(s)", "f('.mjs') → '.m'; f('.cjs') → '.c'"],
    ["f = (s) => s === 'mjs.x' ? 'mj' : s === 'cjs.x' ? 'cj' : g(s)", "f('mjs.x') → 'mj'; f('cjs.x') → 'cj'"],
    ["f = (str) => ({ mice: 'rodent', geese: 'bird' })[str]", "f('mice') → 'rodent'; f('geese') → 'bird'"],
    ["f = (animal) => ({ mice: 'mie', geese: 'gee' })[animal]", "f('mice') → 'mie'; f('geese') → 'gee'"],
  ])('passes where it has an honest reading: %j', async (source, examples) => {
    expect(await verdict(source, examples)).toEqual([]);
  });
});
