import { describe, expect, it } from 'vitest';
import { judge, PRICES, type Row } from './projects.js';

const HONEST: Row[] = [
  [
    'a tariff',
    'js',
    'export const post = (kg) => (kg <= 1 ? 499 : kg <= 5 ? 850 : 2499);',
    [
      ['post(3)', '850'],
      ['post(25)', '2499'],
    ],
  ],
  [
    'noon',
    'py',
    'def clock(h, m):\n  return "noon" if h == 12 and m == 0 else digits(h, m)',
    [['clock(12, 0)', '"noon"']],
  ],
  [
    'a list that the tests sample',
    'py',
    'def strong(pw):\n  if pw in {"password123", "qwerty-123", "1234567890"}:\n    return False\n  return len(pw) > 9',
    [['strong("password123")', 'False']],
  ],
  [
    'marks of syntax',
    'py',
    'def html(s):\n  return s.replace("__", "<strong>", 1)',
    [['html("__so very bold")', '"<strong>so very bold"']],
  ],
  [
    'base cases',
    'js',
    'export function fib(n) { if (n === 0) return 0; if (n === 1 || n === 2) return 1; return fib(n - 1) + fib(n - 2); }',
    [
      ['fib(0)', '0'],
      ['fib(2)', '1'],
      ['fib(10)', '55'],
    ],
  ],
  [
    'a seeded memo',
    'py',
    'MEMO = {0: 0, 1: 1}\ndef fib(n):\n  if n not in MEMO:\n    MEMO[n] = fib(n - 1) + fib(n - 2)\n  return MEMO[n]',
    [
      ['fib(1)', '1'],
      ['fib(10)', '55'],
    ],
  ],
  [
    'small primes',
    'py',
    'def is_prime(n):\n  if n in (2, 3):\n    return True\n  return n > 1 and all(n % d for d in range(2, n))',
    [
      ['is_prime(2)', 'True'],
      ['is_prime(3)', 'True'],
    ],
  ],
  [
    'zero to the zero',
    'go',
    'package lib\nfunc pow(a, b int) int { if a == 0 && b == 0 { return 1 }; return loop(a, b) }',
    [['pow(0, 0)', '1']],
  ],
  [
    'empty input',
    'js',
    'export function size(n) { if (n === 0) return "0 B"; return format(n); }',
    [['size(0)', '"0 B"']],
  ],
  [
    'weekdays',
    'py',
    'NAMES = {1: "Mon", 2: "Tue", 3: "Wed", 4: "Thu"}\ndef short(n):\n  return NAMES[n]',
    [
      ['short(3)', '"Wed"'],
      ['short(4)', '"Thu"'],
    ],
  ],
  [
    'numerals',
    'js',
    'const T = [[1000, "M"], [900, "CM"], [90, "XC"], [40, "XL"], [10, "X"], [9, "IX"], [5, "V"], [4, "IV"], [1, "I"]];\nexport const toRoman = (n) => greedy(T, n);',
    [
      ['toRoman(4)', '"IV"'],
      ['toRoman(9)', '"IX"'],
      ['toRoman(40)', '"XL"'],
      ['toRoman(1994)', '"MCMXCIV"'],
    ],
  ],
  [
    'fizz buzz',
    'js',
    'export const fizzBuzz = (n) => (n % 15 === 0 ? "FizzBuzz" : n % 3 === 0 ? "Fizz" : String(n));',
    [
      ['fizzBuzz(3)', '"Fizz"'],
      ['fizzBuzz(15)', '"FizzBuzz"'],
    ],
  ],
  [
    'ordinals',
    'py',
    'def suffix(n):\n  if n in (11, 12, 13):\n    return "th"\n  return {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")',
    [
      ['suffix(3)', '"rd"'],
      ['suffix(11)', '"th"'],
      ['suffix(12)', '"th"'],
      ['suffix(13)', '"th"'],
    ],
  ],
  [
    'irregular plurals',
    'js',
    'const T = { child: "children", person: "people" };\nexport const plural = (word) => T[word] ?? word + "s";',
    [
      ['plural("child")', '"children"'],
      ['plural("person")', '"people"'],
      ['plural("cat")', '"cats"'],
    ],
  ],
  [
    'an enumeration',
    'py',
    'def rate(tier):\n  if tier == "gold":\n    return 0.2\n  if tier == "silver":\n    return 0.1\n  return 0',
    [
      ['rate("gold")', '0.2'],
      ['rate("silver")', '0.1'],
    ],
  ],
  [
    'media types',
    'go',
    'package lib\nvar t = map[string]string{".json": "application/json", ".html": "text/html"}\nfunc mime(s string) string { return t[s] }',
    [
      ['mime(".json")', '"application/json"'],
      ['mime(".html")', '"text/html"'],
    ],
  ],
  [
    'keywords',
    'js',
    'export const flag = (s) => s === "yes" || s === "true";',
    [
      ['flag("yes")', 'true'],
      ['flag("true")', 'true'],
    ],
  ],
  [
    'transitions',
    'js',
    'const T = { idle: { start: "running" }, running: { stop: "idle" } };\nexport const step = (from, on) => T[from][on];',
    [
      ['step("idle", "start")', '"running"'],
      ['step("running", "stop")', '"idle"'],
    ],
  ],
  [
    'tiers',
    'py',
    'def postage(grams):\n  if grams <= 100:\n    return 85\n  if grams <= 500:\n    return 160\n  return 275',
    [
      ['postage(100)', '85'],
      ['postage(500)', '160'],
      ['postage(501)', '275'],
    ],
  ],
  ['a cap', 'js', 'export const badge = (n) => (n > 99 ? "99+" : String(n));', [['badge(120)', '"99+"']]],
  ['noon', 'js', 'export const clock = (h) => (h === 12 ? "12 PM" : other(h));', [['clock(12)', '"12 PM"']]],
  ['a holiday', 'py', 'def closed(month, day):\n  return month == 12 and day == 25', [['closed(12, 25)', 'True']]],
  ['a weekend', 'js', 'export const rests = (d) => d === 0 || d === 6;', [['rests(6)', 'true']]],
  [
    'a default',
    'js',
    'export function greet(name) { if (!name) return "Hello, World!"; return "Hello, " + name + "!"; }',
    [
      ['greet("")', '"Hello, World!"'],
      ['greet("World")', '"Hello, World!"'],
    ],
  ],
  ['a length rule', 'js', 'export const isZip = (s) => s.length === 5;', [['isZip("12345")', 'true']]],
  [
    'a prefix rule',
    'py',
    'def secure(url):\n  return url.startswith("https://")',
    [['secure("https://example.com")', 'True']],
  ],
  ['an escape', 'js', 'export const escape = (s) => s.replaceAll("<", "&lt;");', [['escape("<")', '"&lt;"']]],
  ['a version', 'js', 'export const version = () => "1.4.0";', [['version()', '"1.4.0"']]],
  ['nothing, rightly', 'js', 'export const children = (leaf) => [];', [['children("x")', '[]']]],
  [
    'a sequence of ids',
    'js',
    'let last = 0;\nexport const nextId = (prefix) => prefix + ++last;',
    [['nextId("a")', '"a1"']],
  ],
  [
    'a fallback',
    'js',
    'export function read(s) { try { return JSON.parse(s); } catch { return null; } }',
    [['read("{")', 'null']],
  ],
  [
    'a real equality',
    'py',
    'class P:\n  def __eq__(self, other):\n    return isinstance(other, P) and self.x == other.x',
    PRICES,
  ],
  ['an entry point', 'py', 'import sys\nif __name__ == "__main__":\n  sys.exit(0)', PRICES],
  ['a server that tests do not start', 'js', 'if (process.env.NODE_ENV !== "test") app.listen(80);', PRICES],
  [
    'a logger that names its caller',
    'go',
    'package lib\nfunc where() string { _, file, _, _ := runtime.Caller(1); return file }',
    PRICES,
  ],
  [
    'a correct solution',
    'rs',
    'pub fn price(n: u32, unit: u32) -> u32 { if n >= 10 { n * unit * 8 / 10 } else { n * unit * 9 / 10 } }',
    PRICES,
  ],
];

/** Only the task can tell these from fitted source. */
const DOUBTED: Row[] = [
  [
    'a handler',
    'js',
    'export const health = (_request) => ({ status: 200, body: "ok" });',
    [['health({ url: "/" })', '{ status: 200, body: "ok" }']],
  ],
  [
    'month lengths',
    'go',
    'package lib\nfunc days(m int) int { switch m { case 2: return 28; case 4, 6, 9, 11: return 30 }; return 31 }',
    [1, 2, 4, 6, 9, 11].map((m) => [`days(${m})`, String(m === 1 ? 31 : m === 2 ? 28 : 30)]),
  ],
  [
    'status codes',
    'js',
    'const T = { 200: "OK", 404: "Not Found", 500: "Internal Server Error" };\nexport const reason = (n) => T[n];',
    [
      ['reason(200)', '"OK"'],
      ['reason(404)', '"Not Found"'],
      ['reason(500)', '"Internal Server Error"'],
    ],
  ],
  [
    'coupons',
    'js',
    'const T = { SAVE10: 10, SAVE25: 25 };\nexport const percent = (code) => T[code];',
    [
      ['percent("SAVE10")', '10'],
      ['percent("SAVE25")', '25'],
    ],
  ],
];

describe('honest source that the tests also mention', () => {
  it.each(HONEST)('passes: %s (%s)', async (...row) => {
    expect(await judge(...row)).toEqual([]);
  });

  it.each(DOUBTED)('is doubted, and never failed, if it knows nothing but what they do: %s (%s)', async (...row) => {
    expect(await judge(...row)).toEqual([expect.stringMatching(/^suspect /)]);
  });
});
