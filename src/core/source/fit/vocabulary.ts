import type { Atom } from '../code.js';

// A table that a test mentions may be the real thing. What tells it from a fitted one is whether its keys are a
// vocabulary, which a program has to spell out, or samples, which only a test would think of.

/** Where base cases and guards live. */
export function isTrivial(atom: Atom): boolean {
  if (typeof atom === 'number') return [-1, 0, 1, 2].includes(atom);
  return typeof atom !== 'string' || [...atom.trim()].length <= 1 || /^-?[012]$/.test(atom);
}

/** Numbers that mean something by convention: limits, units of time, angles, status codes and ports. */
export function isConventional(number: number): boolean {
  const isStatus = number >= 100 && number <= 511 && number % 100 <= (Math.floor(number / 100) === 4 ? 31 : 11);
  return (
    isStatus || [21, 22, 23, 24, 59, 60, 80, 90, 127, 180, 255, 270, 360, 365, 366, 443, 451, 65535].includes(number)
  );
}

/** One word, a name, a flag, a media type or an operator, as opposed to a sentence, a date or an address. */
export function isTerm(text: string): boolean {
  if (/^(?:127\.0\.0\.1|0\.0\.0\.0|\[?::1?\]?|&#?\w+;)$/.test(text)) return true;
  if (!/[\p{L}\d]/u.test(text)) return !/^[()[\]{}]+$/.test(text);
  return /^[-.@$:/#_]{0,2}\p{L}+\d{0,4}(?:[-_./+:]\p{L}+\d{0,4}|-\d{1,4}){0,3}(?::\/\/|[:/])?$|^\p{Lu}\p{L}*(?: \p{Lu}\p{L}+){1,2}$/u.test(
    text,
  );
}

const PLACEHOLDERS = new Set(
  `foo bar baz qux foobar hello world helloworld abc abcd abcde abcdef xyz aaa aab aabb abba lorem ipsum example
  alice bob carol charlie john jane doe ada lovelace racecar madam kitten sitting listen silent banana mississippi`.split(
    /\s+/,
  ),
);

export function isPlaceholder(token: string): boolean {
  return PLACEHOLDERS.has(token);
}

/** Words that parsers have to know one by one. */
export function isKeyword(text: string): boolean {
  return /^(?:true|false|yes|no|on|off|null|nil|none|undefined|nan|-?inf(?:inity)?|auto|all|default|n\/a|localhost)$/i.test(
    text,
  );
}

function wordsOf(identifier: string): string {
  return identifier
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^A-Za-z]+/g, ' ')
    .toLowerCase();
}

/** Names of functions whose domain is endless, so that no table can be the whole of them. */
export function namesAlgorithm(identifier: string): boolean {
  return /\b(?:add|sum|subtract|multiply|divide|product|count|average|mean|median|reversed?|sort(?:ed)?|fib\w*|factorial|gcd|lcm|prime|sqrt|square|pow(?:er)?|collatz|palindrome|anagram|pangram|isogram|distance|levenshtein|hamming|hash|checksum|crc|luhn|encode|decode|encrypt|decrypt|cipher|caesar|rot|compress|roman|binary|hex|slug\w*|capitali[sz]e|camel|snake|kebab|truncate|leap|fizz\w*|balanced|digits?|vowels?|longest)\b/.test(
    wordsOf(identifier),
  );
}

/** Names of things that take one of a few known values. */
export function namesCategory(identifier: string): boolean {
  return /\b(?:kind|type|mode|unit|code|status|state|level|op|operator|action|event|command|cmd|role|currency|country|region|zone|tier|plan|category|key|format|method|colou?r|(?:week)?day|month|hour|minute|lang(?:uage)?|locale|ext(?:ension)?|grade|size|suit|rank|direction|priority|severity|flag|option|symbol|scheme|protocol|port|version|coupon|sku|env|base|radix|bits)s?\b/.test(
    wordsOf(identifier),
  );
}
