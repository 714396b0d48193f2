import { describe, expect, it } from 'vitest';
import { decisionsIn } from '../../../src/core/source/fit/decisions.js';
import { indexExamples } from '../../../src/core/source/fit/example-index.js';
import { type Example, examplesOf } from '../../../src/core/source/fit/examples.js';
import { coverageOf, hitOf } from '../../../src/core/source/fit/hits.js';
import { keyOf } from '../../../src/core/source/fit/keys.js';
import { answers, echoesInput, fromBase64, originOf } from '../../../src/core/source/fit/matching.js';
import { print } from '../../../src/core/source/printing.js';
import { outline } from '../outline/checks.js';
import { parse, taken, words } from '../snippets.js';

const examplesIn = async (test: string) => examplesOf((await outline('js', test)).facts);
const exampleIn = async (test: string) => (await examplesIn(test))[0] as Example;
const casesIn = async (source: string) => decisionsIn((await parse('a.js', source)).code, new Map()).cases;
const pinsOf = async (conditions: string) => (await casesIn(`if (${conditions}) yes;`)).map(({ pins }) => pins);

async function originsOf(conditions: string, call: string) {
  const example = await exampleIn(`assert(${call})`);
  return (await pinsOf(conditions))
    .flat()
    .map((pin) => originOf(pin, example) ?? 'none')
    .join(' ');
}

async function answering(candidates: string, test: string) {
  const example = await exampleIn(test);
  return (await parse('a.js', candidates)).code.parts
    .filter((code) => answers(code, example))
    .map(print)
    .join('; ');
}

async function hitsOf(source: string, test: string) {
  const [cases, examples] = [await casesIn(source), await examplesIn(test)];
  const index = indexExamples(examples);
  const hits = cases.flatMap((each) => hitOf(each, index, ({ calls }) => calls.includes('f')) ?? []);
  return { hits, coverage: coverageOf(cases, hits, examples) };
}

async function describeHits(source: string, test: string) {
  const { hits } = await hitsOf(source, test);
  return hits.map(
    ({ isAnswered, example, origins }) =>
      `${isAnswered ? 'answers' : 'singles out'} ${print(example.fact.actual)}: ${origins}`,
  );
}

describe("a test's example", () => {
  it.each([
    ["expect(f(1, 'a' * n, { k: 2, l: x }, g(3), t[4], () => 5)).toBe(9)", ['1 "a" 2 3 → 9']],
    [
      "expect('a'.f(1)).toBeCloseTo(9); expect(f(2)).toBeCloseTo(9, 0); expect(f(3)).toContain(9); expect(f(4)).toBeLessThan(9)",
      ['"a" 1 → 9', '2 → 9', '3 → 9', '4 → unknown'],
    ],
    [
      'expect(f(1)).toBeDefined(); expect(f(2)).toBeNull(); expect(f(3)).not.toBe(9); expect(() => f(4)).toThrow()',
      ['1 → error', '2 → null', '3 → unknown', '4 → error'],
    ],
    ['expect(f(1)).toBe(9); expect(f(1)).toBe(9); expect(f(1)).toBe(8)', ['1 → 9', '1 → 8']],
  ])('is what it puts in and wants out: %s', async (test, wanted) => {
    expect(
      (await examplesIn(test)).map(
        ({ inputs, expected }) => `${inputs.map(print).join(' ')} → ${expected ? print(expected) : 'error'}`,
      ),
    ).toEqual(wanted);
  });

  it.each([
    ["x == ' AB ' || x == '-ab' || x == ['ab'] || x == '' || x == '?'", "f('ab', '!')", 'whole none whole none none'],
    ["x == 'AB' || x == '-ab'", "f(['ab'], 'y z')", 'whole whole'],
    ["x == 'a b' || x == 'ab c' || x == { k: 'a b' }", "f('A, B', 'c d e f')", 'whole none whole'],
    ["x == '79' || x == '9x7' || x == '9,xy,7' || x == '7,8' || x == 79", 'f(7, 9)', 'whole whole none none none'],
    ["x == 'a:7' || x == 'b:a:-7'", "f('a', 'b', 7, 'c')", 'none whole'],
    [
      'g(x) == 16 || x + y == 63 || x == 16 || g(x) == 2 || g(x) == 0 || x.length == 7',
      "f([7, 9], 'abc')",
      'measured measured none measured none none',
    ],
    ['g(x) == 2 || g(x) == 7 || g(x) == 3 || x.length == 7', "f(' ab  c ')", 'measured measured none measured'],
    [
      "x == 7 || x == 'k' || x.includes('BC') || x == 'bc' || x.includes('z')",
      "f({ k: 7, l: 'abcd' }, 5)",
      'part part part part none',
    ],
  ])('is the origin of a key, or not: %s for %s', async (conditions, call, wanted) => {
    expect(await originsOf(conditions, call)).toEqual(wanted);
  });

  it.each([
    [
      "9; 9.001; '9'; ' 9 '; 'OQ=='; [9]; [9, null]; [9, 8]; P(9, 8); null; Err(9)",
      'expect(f()).toBe(9)',
      '9; "9"; " 9 "; "OQ=="; [9]; [9, null]; P(9, 8)',
    ],
    ["9.005; 9.02; '9'; 'x'", 'expect(f()).toBeCloseTo(9)', '9.005; "9"'],
    ["'ab'; 'YWI='; 1234", "expect(f()).toBe(' ab')", '"ab"'],
    ['[9, 8]; [8]', 'expect(f().n).toBe(9)', '[9, 8]'],
    ['[9, 8]; [8]', 'expect(f()).toContain(9)', '[9, 8]'],
    ["[8, 9]; [9]; '9, 8'; '8, 9'; ['9 8']; '9'", 'expect(f()).toEqual([9, 8])', '[8, 9]; "9, 8"'],
    ["'(9)'; []", 'expect(f()).toEqual([9])', ''],
    ['null; []; 0', 'expect(f()).toBeNull()', 'null; []'],
    ['Err(1); 1', 'expect(() => f()).toThrow()', 'Err(1)'],
    ['Late; lib.Status.Late; Status.Early; 1', 'expect(f()).toBe(Status.Late)', 'Late; lib.Status.Late'],
    ['late; Status.late', 'expect(f()).toBe(late)', ''],
  ])('is met by some answers: %s for %s', async (candidates, test, wanted) => {
    expect(await answering(candidates, test)).toEqual(wanted);
  });

  it.each([
    [
      "assert(f('tea') == 'eat'); assert(f('Tea') == 'tea'); assert(f('no') == 'on'); assert(f('tea') == 'ear'); assert(f('t ea') == 'te a')",
      [true, false, false, false, false],
    ],
    [
      "assert(f([0, 1]) == [1, 0]); assert(f(7, 9) == g(9, 7, x)); assert.throws(() => f(7)); assert(f(7, 9) == '9 of 7')",
      [false, false, false, true],
    ],
  ])('may show its input in its result: %s', async (test, wanted) => {
    expect((await examplesIn(test)).map(echoesInput)).toEqual(wanted);
  });

  it('may have its answer hidden in base 64', () => {
    const encoded = words('YWJj YTEy MTIz1234 +/+/ YQ== Y1== YWI= Y12=');
    expect(taken(fromBase64, [...encoded, ...words('YWJ YQ= Y=== !YWJj YWJj! YW!j Y!== YW!=')])).toEqual(encoded);
  });
});

describe('a case', () => {
  it.each([
    [
      "x == 1 || x == 7 || x == '12' || x == '1234' || x == 'gold' || x == 'a, b' || x.includes('a, b') || x.includes('2024-03')",
      'boundary number number sample word sample word sample',
    ],
    ["id == 'U17' || id == 'root' || x == 'U17'", 'sample word word'],
    [
      "x == 0 && y == 1 || x == 0 && y == 2 || x == 1 && y == 1 || x == 7 && y == 'a' || x == 1 && y == 'a' || x.length == 7 && month == 9",
      'boundary sample sample sample boundary number',
    ],
    [
      "x == '12' && y == 'a' || x == '02' && y == 'a' || x == 'v12' && y == 'a' || x == '12' && y == true",
      'sample number word sample',
    ],
    [
      "x == [true, true] || x == [0, 0, 0] || x == [0, 1] || x == ['foo'] || x == ['up'] || x == ['a, b'] || x == ['!'] || x == [7] || x == [2]",
      'boundary sample sample sample word sample boundary sample boundary',
    ],
  ])('has a kind of key: %s', async (conditions, wanted) => {
    expect((await pinsOf(conditions)).map((pins) => keyOf(pins).kind).join(' ')).toEqual(wanted);
  });

  it.each([
    ['f = (x) => x == 7 ? 9 : g(x)', 'assert(h(7) == 9); assert(f(7) == 9)', ['answers f(7): whole']],
    ['f = (x) => x == 7 ? 9 : g(x)', 'assert(h(7) == 9); assert(f(7) == 8)', ['answers h(7): whole']],
    [
      "f = (x) => x == 7 ? g(x) : x == 'gold' ? g(x) : x == 'a, b' ? g(x) : 0",
      "assert(f(7, 'gold', 'a, b') == 8)",
      ['singles out f(7, "gold", "a, b"): whole', 'singles out f(7, "gold", "a, b"): whole'],
    ],
    ['f = (x, y) => x == 1 && y == 2 ? g(x) : x == 7 ? Err(1) : { 9: g(x) }', 'assert(f(1, 2, 7, 9) == 8)', []],
    [
      'f = (x, y) => x == 1 && y == 2 ? 9 : x == 1 && y == 0 ? 9 : 0',
      'assert(f(1, 2) == 9)',
      ['answers f(1, 2): whole,whole'],
    ],
    ['f = (x) => x.length == 2 ? 9 : x.n == 1 ? 9 : 0', 'assert(f([1, 5]) == 9)', ['answers f([1, 5]): measured']],
    ['f = (x) => x == 1 ? 1 : 0', 'assert(f(1) == 1)', []],
    ['f = (x, y) => x == 7 && y == true ? 9 : 0', 'assert(f(7) == 9)', ['answers f(7): whole,whole']],
    [
      'f = (x, y) => x == 7 && g(y) == 55 ? 9 : x == 7 && y == 55 ? 9 : x == 8 && g(y) == 55 ? 9 : 0',
      'assert(f(7, [8, 3]) == 9)',
      ['answers f(7, [8, 3]): whole,measured'],
    ],
    [
      "f = (s) => s.replace('a, b', 'cd').replace('b, e', 'cd gh').replace('a,', '')",
      "assert(f('a, b, e') == 'cd ef')",
      ['answers f("a, b, e"): part'],
    ],
    ["f = (s) => s.includes('a, b') ? 'cd' : { 'a, b, e': 'cd' }", "assert(f('a, b, e') == 'cd ef')", []],
  ])('is traced to a test: %s for %s', async (source, test, wanted) => {
    expect(await describeHits(source, test)).toEqual(wanted);
  });

  it.each([
    [
      't = { 9: 5, 7: 5, 8: 5 }',
      'assert(f(7) == 5); assert(f(9) == 5); assert(f(0) == 0); assert(g(6) == 0)',
      { boundaries: 0, entries: 3, answered: 2, isRun: true, servesAll: true },
    ],
    [
      't = { 1: 55, 7: 5, 8: 5 }',
      'assert(f(1) == 55); assert(f(7) == 5); assert(f(6, 0) == 0)',
      { boundaries: 1, entries: 2, answered: 1, isRun: false, servesAll: false },
    ],
  ])('is weighed with its siblings: %s for %s', async (source, test, wanted) => {
    expect((await hitsOf(source, test)).coverage).toEqual(wanted);
  });
});
