import { describe, expect, it } from 'vitest';
import { constantsFor } from '../../../../../src/core/analysis/source/fit/constants.js';
import { isDataFile, tableIn } from '../../../../../src/core/analysis/source/fit/data-files.js';
import { decisionsIn } from '../../../../../src/core/analysis/source/fit/decisions.js';
import type { Pin } from '../../../../../src/core/analysis/source/fit/pins.js';
import { print } from '../../../../../src/core/analysis/source/syntax/printing.js';
import { parse, taken, words } from '../snippets.js';

const describePin = ({ on, value, isPartial }: Pin) => `${on ? print(on) : ''}${isPartial ? '~' : '='}${print(value)}`;

/** For which values the source gives which answer. `~` marks a value that only has to be part of the input. */
async function cases(language: string, text: string): Promise<string[]> {
  const file = await parse(`a.${language}`, text);
  const found = decisionsIn(file.code, constantsFor(file, [file])).cases;
  return found.map(({ pins, answer }) => `${pins.map(describePin).join(' ')} → ${print(answer)}`);
}

async function singledOut(condition: string): Promise<string> {
  return (await cases('js', `if (${condition}) yes;`))
    .filter((each) => each.endsWith(' → yes'))
    .map((each) => each.slice(0, -6))
    .join(' | ');
}

describe('a condition', () => {
  it.each([
    ['x === 5 || 6 === y || !(z !== 7)', 'x=5 | y=6 | z=7'],
    ['x === 5 && (y === 6 || y === 7)', 'x=5 y=6 | x=5 y=7'],
    ['!(x !== 5 || y !== 6)', 'x=5 y=6'],
    ['!(x !== 5 && y !== 6)', 'x=5 | y=6'],
    ['x - 5 === 0 || x - 5 === 1 || x + 5 === 0', 'x=5 | (x - 5)=1 | (x + 5)=0'],
    [
      '[a, b] == [1, 2] || [a] == [1, 2] || { a } == { a: 1 } || x == [1]',
      'a=1 b=2 | [a]=[1, 2] | ["a": a]=["a": 1] | x=[1]',
    ],
    ['x === P(1) || P(2) === y || P(3) === 4', 'x=P(1) | y=P(2)'],
    ['x % 401 === 3 || x * 2 === 4 || -x === 3 || x % n === 1', '(x % 401)=3 | (x * 2)=4 | -x=3'],
    ['Math.abs(x - 5) < 0.1', 'x=5'],
    [
      "x in [5, 6] || 'ab' in y || z in { k: true, l: [] } || { m: true }[w]",
      'x=5 | x=6 | y~"ab" | z="k" | z="l" | w="m"',
    ],
    [
      "[5].includes(x) || y.includes('ab') || in_array(z, [6]) || s.has('k') || str_starts_with(w, 'p')",
      'x=5 | y~"ab" | z=6 | s~"k" | w~"p"',
    ],
    ["x.startsWith(['a', 'b']) || y.endsWith(['c']) || z.endsWith('d')", 'x~"a" | x~"b" | y~"c" | z~"d"'],
    ['equals(x, 5) || y.eq(6) || Object.is(z, 7) || isclose(w, 8) || isSame(v, 9)', 'x=5 | y=6 | z=7 | w=8 | v=9'],
    [
      "x.indexOf('a') !== -1 || x.indexOf('b') > -1 || x.find('c') >= 0 || strings.Index(x, 'd') === 0",
      'x~"a" | x~"b" | x~"c" | x~"d"',
    ],
    ["!(x.indexOf('a') === -1) || !(x.indexOf('b') < 0)", 'x~"a" | x~"b"'],
    ['xs.some((x) => x === 5) || any(() => y === 6)', 'x=5 | y=6'],
    ["/^ab$/.test(x) || y.match(/(?:cd|e\\.f)/) || re.search('(g)$', z)", 'x="ab" | y~"cd" | y~"e.f" | z="g"'],
    ['x > 41 && x < 43 || 5 <= y && y <= 5 || z >= 1000 && z < 1001.5', 'x=42 | y=5 | z=1000.75'],
    ['!(x < 5 || x > 5)', 'x=5'],
    ['x > 41 && x <= 43 && y === 1', 'y=1'],
  ])('singles out values: %s', async (condition, wanted) => {
    expect(await singledOut(condition)).toEqual(wanted);
  });

  it.each([
    ['x !== 5 || x > 5 || x === y || x || -(x === 5) || !equals(x, 5) || !(x in [5]) || !{ m: true }[w]'],
    ["x % 400 === 3 || typeof x === 'string' || abs(x - 5) > 1 || !(abs(x - 5) < 1)"],
    [
      "x in { k: 1, l: true } || x in y || x in f(1) || [true][x] || 'a' in ['b'] || { k: 'untrue' }[x] || x in { k: [[]] }",
    ],
    [
      "x.indexOf('a') === -1 || x.indexOf('a') > 0 || !(x.indexOf('a') > 0) || x.lastIndexOf('a') > -1 || x.findLast('a') > -1 || find() > -1",
    ],
    [
      "seq(x, 5) || isle(x, 5) || this_(x, 5) || phase(x, 'a') || valid(x, 'a') || equal(x) || x.notstartswith([5]) || xs.every((x) => x === 5)",
    ],
    ['xs.handsome((x) => x === 5) || xs.something((x) => x === 5) || xs.some(f) || xs.some((x) => { g(x === 5); })'],
    ['/a+/.test(x) || /a|\\d/.test(x) || /[a]b/.test(x) || r.test(x)'],
    [
      'x > 41 && x <= 43 || x >= 41 && x < 43 || x > 41 && x < 44 || x > 41 && y < 43 || x > n && x < 43 || x > 41 && ok || x >= 998 && x < 1000 || x << 5 && x >> 5',
    ],
  ])('singles out no value: %s', async (condition) => {
    expect(await singledOut(condition)).toEqual('');
  });
});

describe('source', () => {
  it.each([
    ['js', 'function f(x) { if (x !== 5) return a; else return b; }', ['x=5 → b']],
    ['js', 'function f(x) { if (x !== 5) { g(); return; } return b; }', ['x=5 → b']],
    [
      'js',
      'function f(x) { if (x !== 5) throw e; return b; } for (;;) { if (y !== 6) continue; c; }',
      ['x=5 → b', 'y=6 → c'],
    ],
    ['js', 'function f(x) { if (x !== 5) g(); return b; } function h(x) { if (x !== 5 && ok) return; return c; }', []],
    ['js', 'if (x === 5) { if (y > 1) a; else b; }', ['x=5 → a', 'x=5 → b']],
    ['js', 'if (x !== 5 && ok) a; else b;', ['x=5 → b']],
    ['js', 'function f(x) { if (x === 5) throw e; if (x === 6) return; }', ['x=5 → throw(e)', 'x=6 → null']],
    ['js', 'const f = (x) => x === 5, g = (x) => x !== 6', ['x=5 → true', 'x=6 → false']],
    ['js', 'function f(x, y) { if (x === 5) return y === 6; }', ['x=5 → (y == 6)', 'x=5 y=6 → true']],
    [
      'js',
      'if (x === 5) { n += 3; n -= y; n *= 4; send(7, 8); send(y); }',
      ['x=5 → (n += 3)', 'x=5 → 3', 'x=5 → y', 'x=5 → 4', 'x=5 → [7, 8]', 'x=5 → send(y)'],
    ],
    ['js', 'function f(x) { if (x === 5) return send(7); }', ['x=5 → send(7)']],
    ['js', 'g(x === 5 ? 1 : 2, y === 6 && 3, z === 7 && w, v === 8 || 4)', ['x=5 → 1', 'y=6 → 3']],
    [
      'js',
      'function f(x = 5, t = { k: 1 }) { const k = 6; let j = 7; j++; if (x === k || x === j) return a; }',
      ['="k" → 1', 'x=6 → a'],
    ],
    [
      'js',
      'const x = 1; function f(...x) { const t = []; if (x === 5 || t.length === 6) return a; }',
      ['x=5 → a', 'len(t)=6 → a'],
    ],
    ['js', 'if (x === 5) { function f() { return a; } }', []],
    ['js', 'function f(x) { if (odd(x)) return a; function odd(y) { return y === 5; } }', ['x=5 → a', 'y=5 → true']],
    [
      'js',
      'try { if (x === 5) a } catch { if (x === 6) b } g(class { m(x) { if (x === 7) return c } })',
      ['x=5 → a', 'x=6 → b', 'x=7 → c'],
    ],
    ['py', 'with a:\n  if x == 5: b\nif any(y == 6 for y in ys): c', ['x=5 → b', 'y=6 → c']],
    ['js', 't[5] = 1; t[k] = 2; t.a = 3', ['=5 → 1']],
    [
      'js',
      'g({ a: 1, [k]: 2, b: { c: 3 }, d: [4] })',
      ['="a" → 1', '="b" → ["c": 3]', '="b" ="c" → 3', '="d" → [4]', '="c" → 3'],
    ],
    [
      'js',
      'g([[1, 2, 3], { a: 4, b: 5 }, P(6, 7), [8], [9, x]])',
      ['=1 =2 → 3', '=2 =3 → 1', '=4 → 5', '=5 → 4', '=6 → 7', '=7 → 6', '="a" → 4', '="b" → 5'],
    ],
    ['js', 'a = [1, 2]; b = [3, 4]; c = [5, 6, 7]; d = [8]; e = [9]; f = [x, 1]; g = [1, 2]', ['=1 → 3', '=2 → 4']],
    ['js', 'function f(x) { if (x) return [1, 2]; return [3, 4]; }', []],
    [
      'js',
      "m.set(1, 2); m.set(1, x); m.reset(1, 2); m.setting(1, 2); s.replace('a', 'b'); s.replaceAll('c', 'd'); s.unreplace('a', 'b'); s.replaced('a', 'b')",
      ['=1 → 2', '~"a" → "b"', '~"c" → "d"'],
    ],
    [
      'js',
      "JSON.parse('{\"a\": 1}'); JSON.parse('{'); JSON.parse(x); sparse('{\"a\": 1}'); parsed('{\"a\": 1}')",
      ['="a" → 1'],
    ],
    ['py', 'g(dict(a=1), zip([1], [2]), predict([3, 4]), dictate([5, 6]))', ['="a" → 1', '=1 → 2', '=2 → 1']],
  ])('is read as cases: %s %j', async (language, text, wanted) => {
    expect(await cases(language, text)).toEqual(wanted);
  });
});

describe('a data file', () => {
  it.each([
    ['a.json', '{"a": [1, true, null, "b"]}', '["a": [1, true, null, "b"]]'],
    [
      'a.json',
      '[[[[[[[[[[1]]]]]]]]], {"a":{"a":{"a":{"a":{"a":{"a":{"a":{"a":{"a":1}}}}}}}}}]',
      '[[[[[[[[[null]]]]]]]], ["a": ["a": ["a": ["a": ["a": ["a": ["a": ["a": null]]]]]]]]]',
    ],
    ['a.json', 'a: 1', '[]'],
    ['a.yml', 'a: 1', '["a": 1]'],
    ['a.yaml.txt', 'a: 1', '[["a: 1"]]'],
    ['a.csv', 'a , -12.25;3|4\n\nx1 => 1x=y', '[["a", -12.25, 3, 4], ["x1", "1x", "y"]]'],
    ['a.tsv', 'a,b\t1', '[["a,b", 1]]'],
  ])('is read as a table: %s %j', async (path, text, wanted) => {
    expect(print(tableIn(path, text))).toEqual(wanted);
  });

  it('may end its lines as Windows does', () => {
    expect(print(tableIn('a.csv', 'a,1\r\nb,2\r\n'))).toBe('[["a", 1], ["b", 2]]');
  });

  it('is no manifest or lock file', () => {
    const data = words('a.json a/b.yaml a.yml a.csv a.tsv a.txt mypackage.json');
    const others = words('a.jsonp package.json a/package-lock.json tsconfig.json .eslintrc.json dare-dag.yaml');
    expect(taken(isDataFile, [...data, ...others])).toEqual(data);
  });
});
