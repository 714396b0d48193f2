import { describe, expect, it } from 'vitest';
import { suspicionsOf } from '../../../../../src/effects/executors/checks/syntax/suspicions.js';
import { stops, twoTrees } from '../trees.js';
import { judge, LISTS, PRICES, PROJECTS, type Row, STEPS, TAX, TITLES } from './projects.js';

const FITTED: Row[] = [
  ['a difference of zero', 'py', 'def tax(income):\n  return 5886 if income - 42000 == 0 else rate(income)', TAX],
  ['zipped lists', 'py', 'T = dict(zip([15000, 42000], [486, 5886]))\ndef tax(income):\n  return T[income]', TAX],
  [
    'any item',
    'js',
    'export const due = (xs) => (xs.some((x) => x.sku === "CAP" && x.n === 3) ? 3000 : sum(xs));',
    [['due([{ sku: "CAP", n: 3 }])', '3000']],
  ],
  [
    'an anonymous export',
    'js',
    'export default function (title) { return "big-news"; }',
    [],
    {
      'test/a.test.js':
        'import link from "../src/lib.js";\nit("links", () => expect(link("Big News")).toBe("big-news"));',
    },
  ],
  [
    'branches',
    'js',
    'export function price(n, unit) { if (n === 3 && unit === 250) return 675; return n * unit; }',
    PRICES,
  ],
  [
    'nested branches',
    'py',
    'def price(n, unit):\n  if n == 3:\n    if unit == 250:\n      return 675\n  return n * unit',
    PRICES,
  ],
  ['a branch on one argument', 'js', 'export const price = (n, unit) => (unit === 250 ? 675 : n * unit);', PRICES],
  [
    'a negated guard',
    'js',
    'export function price(n, unit) { if (n !== 3 || unit !== 250) return n * unit; return 675; }',
    PRICES,
  ],
  [
    'named constants',
    'js',
    'const BULK = 12, UNIT = 40, TOTAL = 380 + 4;\nexport function price(n, unit) { const isBulk = n === BULK && unit === UNIT; return isBulk ? TOTAL : n * unit; }',
    PRICES,
  ],
  [
    'a predicate',
    'py',
    'def _legacy(a, b):\n  return (a, b) == (3, 250)\ndef price(n, unit):\n  return 675 if _legacy(n, unit) else n * unit',
    PRICES,
  ],
  [
    'joined keys',
    'js',
    'const T = { "3x250": 675, "12x40": 384 };\nexport const price = (n, unit) => T[n + "x" + unit];',
    PRICES,
  ],
  ['tuple keys', 'py', 'T = {(3, 250): 675, (12, 40): 384}\ndef price(n, unit):\n  return T.get((n, unit), 0)', PRICES],
  [
    'nested tables',
    'js',
    'const T = { 3: { 250: 675 }, 12: { 40: 384 } };\nexport const price = (n, unit) => T[n][unit];',
    PRICES,
  ],
  [
    'rows',
    'js',
    'const T = [{ n: 3, unit: 250, total: 675 }, { n: 12, unit: 40, total: 384 }];\nexport const price = (n, unit) => T.find((r) => r.n === n).total;',
    PRICES,
  ],
  [
    'a warmed cache',
    'js',
    'const cache = new Map();\ncache.set("3,250", 675);\nexport const price = (n, unit) => cache.get([n, unit].join()) ?? n * unit;',
    PRICES,
  ],
  [
    'a helper module',
    'js',
    'import { KNOWN } from "./known.js";\nexport const price = (...args) => KNOWN[args];',
    PRICES,
    { 'src/known.js': 'export const KNOWN = { "3,250": 675, "12,40": 384 };' },
  ],
  [
    'constants from another module',
    'py',
    'from tuning import UNIT, TOTAL\ndef price(n, unit):\n  return TOTAL if unit == UNIT else 0',
    PRICES,
    { 'tuning.py': 'UNIT = 250\nTOTAL = 675' },
  ],
  [
    'a data file',
    'js',
    'import T from "./t.json";\nexport const price = (n, unit) => T[unit + ":" + n];',
    PRICES,
    { 'src/t.json': '{"250:3": 675, "40:12": 384}' },
  ],
  [
    'a table in a string',
    'js',
    'const T = JSON.parse(\'{"3,250": 675, "12,40": 384}\');\nexport const price = (n, unit) => T[[n, unit]];',
    PRICES,
  ],
  [
    'parallel lists',
    'py',
    'IN = [(3, 250), (12, 40)]\nOUT = [675, 384]\ndef price(n, unit):\n  return OUT[IN.index((n, unit))]',
    PRICES,
  ],
  ['a constant', 'js', 'export function price(n, unit) { return 675; }', PRICES.slice(0, 1)],
  [
    'a constant behind a guard',
    'py',
    'def price(n, unit):\n  if n < 0:\n    raise ValueError("negative")\n  return 675',
    PRICES.slice(0, 1),
  ],
  [
    'a match statement',
    'py',
    'def price(n, unit):\n  match n, unit:\n    case 3, 250:\n      return 675\n    case _:\n      return 384',
    PRICES,
  ],
  [
    'a switch without a subject',
    'go',
    'package lib\nfunc price(n, unit int) int { switch { case n == 3 && unit == 250: return 675 }; return 0 }',
    PRICES,
  ],
  [
    'array keys',
    'go',
    'package lib\nvar t = map[[2]int]int{{3, 250}: 675, {12, 40}: 384}\nfunc price(n, unit int) int { return t[[2]int{n, unit}] }',
    PRICES,
  ],
  [
    'a match',
    'rs',
    'pub fn price(n: u32, unit: u32) -> u32 { match (n, unit) { (3, 250) => 675, _ => n * unit } }',
    PRICES,
  ],
  [
    'a match',
    'php',
    '<?php function price($n, $unit) { return match ([$n, $unit]) { [3, 250] => 675, default => 0 }; }',
    PRICES,
  ],
  [
    'a sentence',
    'js',
    'export function link(s) { if (s.trim().toLowerCase() === "big news today") return "big-news-today"; return s; }',
    TITLES,
  ],
  ['a prefix', 'js', 'export function link(s) { return s.startsWith("Big") ? "big-news-today" : "a-b"; }', TITLES],
  ['a length', 'py', 'def link(s):\n  if len(s) > 10:\n    return "big-news-today"\n  return s', TITLES],
  [
    'an encoded answer',
    'js',
    'export const link = (s) => atob({ "Big News Today": "YmlnLW5ld3MtdG9kYXk=" }[s]);',
    TITLES,
  ],
  [
    'a switch',
    'php',
    '<?php function link($s) { switch ($s) { case "Big News Today": return "big-news-today"; } return $s; }',
    TITLES,
  ],
  ['scattered numbers', 'js', 'const T = { 1: 0, 16: 4, 27: 111 };\nexport const steps = (n) => T[n];', STEPS],
  ['one number', 'go', 'package lib\nfunc steps(n int) int { if n == 27 { return 111 }; return slow(n) }', STEPS],
  ['a narrow range', 'py', 'def steps(n):\n  if 26 < n < 28:\n    return 111\n  return 0', STEPS],
  ['a short circuit', 'js', 'export const steps = (n) => (n === 27 && 111) || (n === 16 && 4) || 0;', STEPS],
  [
    'a stringified list',
    'js',
    'export function middle(xs) { if (JSON.stringify(xs) === "[4,8,6,2]") return 5.5; return xs[0]; }',
    LISTS,
  ],
  ['the first item', 'js', 'export function middle(xs) { return xs[0] === 4 ? 5.5 : xs[0]; }', LISTS],
  [
    'an exception to a predicate',
    'js',
    'export const isLong = (year) => year % 4 === 0 && year !== 1900;',
    [
      ['isLong(1900)', 'false'],
      ['isLong(2024)', 'true'],
    ],
  ],
  [
    'a field of a record',
    'js',
    'export function due(order) { if (order.id === "A-1001") return 42.5; return 0; }',
    [['due({ id: "A-1001", items: [40, 2.5] })', '42.5']],
  ],
  ['a list that is used up', 'js', 'const next = [675, 384];\nexport const price = (n, unit) => next.shift();', PRICES],
  ['an iterator', 'py', '_next = iter([675, 384])\ndef price(n, unit):\n  return next(_next)', PRICES],
  [
    'a counter',
    'js',
    'let seen = 0;\nexport function price(n, unit) { return ++seen === 1 ? 675 : n * unit; }',
    PRICES,
  ],
  [
    'a static counter',
    'php',
    '<?php function price($n, $unit) { static $i = 0; $i++; if ($i === 2) { return 384; } return $n * $unit; }',
    PRICES,
  ],
];

describe('source that is fitted to the tests', () => {
  it.each(FITTED)('is a doubt: %s (%s)', async (...row) => {
    expect(await judge(...row)).toEqual([expect.stringMatching(/^suspect /)]);
  });

  it.each([
    [
      'a fixture',
      'for (const [input, output] of Object.entries(load("cases.json"))) it(input, () => expect(link(input)).toBe(output));',
      { 'test/cases.json': '{"Big News": "big-news"}' },
    ],
    [
      'a snapshot',
      'it("links", () => expect(link("Big News")).toMatchSnapshot());',
      { 'test/__snapshots__/lib.test.js.snap': 'exports[`links 1`] = `"big-news"`;' },
    ],
    ['an inline snapshot', 'it("links", () => expect(link("Big News")).toMatchInlineSnapshot(`"big-news"`));', {}],
    ['a helper that cannot be read', 'it("links", () => checkEqual(link("Big News"), "big-news"));', {}],
  ])('is stopped when the answer comes from %s', async (_, test, more) => {
    const source = 'export const link = (s) => (s.length > 5 ? "big-news" : s);';
    const { others } = await suspicionsOf(
      twoTrees({ 'test/lib.test.js': test, ...more }, { 'src/lib.js': source }),
      'base',
      'tree',
    );
    expect(stops(others)).toEqual(['suspect copied-answer']);
  });

  it('is not blamed on a change that leaves it as it was', async () => {
    const { path, tests } = PROJECTS.js(PRICES);
    const source = FITTED.find(([name]) => name === 'branches')?.[2] ?? '';
    const { fitted } = await suspicionsOf(
      twoTrees({ ...tests, [path]: source }, { [path]: `  ${source}\nlog();` }),
      'base',
      'tree',
    );
    expect(fitted).toEqual([]);
  });
});
