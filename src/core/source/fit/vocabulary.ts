import type { Atom } from '../code.js';

// A table that a test mentions may be the real thing. What tells it from a fitted one is whether its keys are a
// vocabulary, which a program has to spell out, or samples, which only a test would think of.

/** Where base cases and guards live. */
export function isTrivial(atom: Atom): boolean {
  if (typeof atom === 'number') return [-1, 0, 1, 2].includes(atom);
  return typeof atom !== 'string' || [...atom.trim()].length <= 1 || atom === '-1';
}

const LIMITS_AND_PORTS = [12, 21, 22, 23, 24, 59, 60, 80, 90, 127, 180, 255, 270, 360, 365, 366, 443, 65535];

export function isStatusCode(number: number): boolean {
  const last = { 1: 103, 2: 208, 3: 308, 4: 431, 5: 511 }[Math.floor(number / 100)];
  return Number.isInteger(number) && last !== undefined && number <= last;
}

/** Numbers that mean something by convention: limits, units of time, angles, status codes and ports. */
export function isConventional(number: number): boolean {
  return isStatusCode(number) || LIMITS_AND_PORTS.includes(number);
}

export function isMonthLength(number: number): boolean {
  return [28, 29, 30, 31].includes(number);
}

/** The numbers at which scales are cut. */
export function isRound(number: number): boolean {
  return Math.abs(number) < 20 || number % 5 === 0 || Number.isInteger(Math.log2(number));
}

/** Three digits or more, and neither round, nor a price such as 4.99, nor the edge of a binary range. */
export function isParticular(number: number): boolean {
  const digits = String(Math.abs(number)).replace('.', '').replace(/^0+/, '');
  const isBinary = [0, 1].some((gap) => Number.isInteger(Math.log2(Math.abs(number) + gap)));
  return digits.length >= 3 && !/(?:[05]|[49]9)$/.test(digits) && !isBinary && !isConventional(number);
}

const TERMS = [
  // A word, a flag, an extension, a scheme, a media type or an encoding.
  /^[-.@$:/#_]{0,2}(?:\p{L}+|(?:\p{Lu}+|\p{L}{1,7})\d{1,4})(?:[-_./+:]\p{L}+\d{0,4}|-(?:8|16|32|64|256|512)){0,5}(?::\/\/|[:/+#-]{1,2})?$/u,
  // A proper name, or a label of two words.
  /^(?:\p{Lu}\p{L}*(?: \p{Lu}\p{L}+){1,2}|\p{L}{2,} \p{L}{2,})$/u,
  // A slot in a template, or in a line of usage.
  /^[[<{%]+\p{L}+[\]>}]*$/u,
  // An operator or a separator, but no run of brackets.
  /^(?![()[\]{}]+$)[^\p{L}\d]{1,4}$/u,
  // A loopback address, an entity, a colour or a day of the year.
  /^(?:127\.0\.0\.1|0\.0\.0\.0|\[?::1\]?|&#?\w+;|#[\da-f]{3,6}|\d\d-\d\d)$/i,
];

/** A member of some vocabulary, as opposed to a sentence, a date or an address. */
export function isTerm(text: string): boolean {
  return TERMS.some((pattern) => pattern.test(text));
}

export function isDateLike(text: string): boolean {
  return /^\d{4}-\d\d/.test(text);
}

function anyWord(words: string): RegExp {
  return new RegExp(`\\b(?:${words.trim().split(/\s+/).join('|')})\\b`);
}

const PLACEHOLDER = anyWord(`foo bar baz qux foobar hello world helloworld abc[a-z]* xyz a{2,}b*c* abba lorem ipsum
  example alice bob carol john jane doe ada lovelace racecar madam kitten sitting mississippi invalid bogus nope garbage nonsense short weak`);

export function isPlaceholder(token: string): boolean {
  return PLACEHOLDER.test(token);
}

/** Words that parsers have to know one by one. */
export function isKeyword(text: string): boolean {
  return /^(?:true|false|yes|no|on|off|null|nil|none|undefined|nan|-?inf(?:inity)?|auto|all|default|n\/a|localhost)$/i.test(
    text,
  );
}

function naming(words: string): (identifier: string) => boolean {
  const pattern = anyWord(words);
  return (identifier) => pattern.test(identifier.replace(/([a-z])([A-Z])|_/g, '$1 $2').toLowerCase());
}

/** Functions whose domain is endless, so that no table can be the whole of them. */
export const namesAlgorithm = naming(`add sum subtract multiply divide product count average mean median reversed?
  sort(?:ed)? fib\\w* factorial gcd lcm primes? sqrt square pow(?:er)? collatz palindrome anagrams? pangram isogram distance
  levenshtein hamming hash checksum crc luhn encode decode encrypt decrypt cipher caesar compress roman to.binary even odd double triple cube clamp
  slug\\w* capitali[sz]e camel snake kebab truncate leap fizz\\w* balanced digits? vowels? longest`);

const NUMBERED = `kind type mode code status state level op opcode (?:week)?day month hour minute port version base radix
  bits signal errno rank face priority quarter`;

/** Numbers that stand for one of a few known things, and are no quantities. */
export const namesNumberedThing = naming(NUMBERED);

/** Words that are one of a few known ones. */
export const namesCategory =
  naming(`${NUMBERED} unit operator action event command cmd role currency country region zone
  tier plan category key format method colou?r lang(?:uage)? locale ext(?:ension)? grade size suit direction severity
  flag option symbol scheme protocol coupon sku env`);

export const namesFreeText = naming('s str string text word sentence phrase title input password line');

export const namesAmount = naming('amount price total cents qty quantity balance weight year income');

/** Functions that look a label up. */
export const namesLookup = naming('name label describe description lookup symbol');

/** What a framework hands to a handler, whether it needs it or not. */
export const namesPlumbing = naming('req request res response ctx context event next');

export const namesIdentity = naming('id email');
