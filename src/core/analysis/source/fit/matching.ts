import type { Atom, Code } from '../syntax/code.js';
import { allTokens, isData, valueTokens } from '../syntax/data.js';
import { print } from '../syntax/printing.js';
import { atomsOf, descendants, isError, lastName, numberOf } from '../syntax/reading.js';
import type { Example } from './examples.js';
import type { Pin } from './pins.js';

function isSameValue(left: Code, right: Code): boolean {
  if (print(left) === print(right)) return true;
  const tokens = allTokens(left);
  if (tokens.length === 0) return false;
  // Where there is only one word, what surrounds it counts: `-v` is not `v`.
  if (tokens.length === 1 && left.kind === 'literal' && right.kind === 'literal') {
    return String(left.value).trim().toLowerCase() === String(right.value).trim().toLowerCase();
  }
  return tokens.join('') === allTokens(right).join('') || valueTokens(left).join() === valueTokens(right).join();
}

/** Whether a key is several inputs put together, in any order and with anything between them. */
function isJoinOf(value: Code, inputs: readonly Code[]): boolean {
  const unsigned = (token: string): string => token.replace('-', '');
  const given = inputs.flatMap(valueTokens).map(unsigned);
  const known = new Set(inputs.flatMap(allTokens).map(unsigned));
  const tokens = allTokens(value)
    .map(unsigned)
    .filter((token) => known.has(token) || !/^\p{L}$/u.test(token));
  if (given.length > 1 && tokens.join('') === given.join('')) return true;
  return tokens.length > 1 && tokens.length * 2 > new Set(given).size && tokens.every((token) => known.has(token));
}

/** Whether a pinned value is a test's input, several of them put together, or a field or an item of one. */
export function comesFrom({ on, value }: Pin, { inputs }: Example): boolean {
  if (on && lastName(on) === 'len') return false;
  const parts = inputs.flatMap((input) => descendants(input)).filter(({ kind }) => kind !== 'pair');
  return parts.some((part) => isSameValue(value, part)) || (numberOf(value) === undefined && isJoinOf(value, inputs));
}

const BASE_64 = /^(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{4}|[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)$/;

export function fromBase64(text: string): string | undefined {
  return BASE_64.test(text) ? atob(text) : undefined;
}

function isSameAtom(given: Atom, wanted: Atom, { fact }: Example): boolean {
  const isApproximate = typeof given === 'number' && typeof wanted === 'number' && fact.relation !== 'equal';
  if (isApproximate) return Math.abs(given - wanted) < 0.01;
  if (String(given).trim() === String(wanted).trim()) return true;
  return typeof given === 'string' && fromBase64(given) === String(wanted);
}

function valuesOf(code: Code): Atom[] {
  // Go's `nil` for "no error" is in every answer.
  return atomsOf(code).filter((atom) => atom !== null);
}

const unqualified = (code: Code): string => print(code).replace(/\b[A-Za-z]\w*\./g, '');

/** Named constants, alone or in an expression: `Status.Overdue`, `32 * time.Second`. */
const isSymbol = (code: Code): boolean => !/\b[a-z_$]/.test(unqualified(code));

/** Only such a value, or an error, can be the answer to a test. */
export const isSpelledOut = (code: Code): boolean => isData(code) || isSymbol(code);

/** Whether the answer is what the test expects, or has it as a field. */
export function answers(answer: Code, example: Example): boolean {
  const { expected, fact } = example;
  if (!expected || isError(answer)) return !expected && isError(answer);
  if (!isData(answer) || !isData(expected)) return unqualified(answer) === unqualified(expected) && isSymbol(answer);
  const [given, wanted] = [valuesOf(answer), valuesOf(expected)];
  if (given.length === 0 || wanted.length === 0) return given.length === wanted.length;
  const mayHoldMore = fact.actual.kind !== 'call' || fact.relation === 'contains' || answer.kind === 'call';
  const exact = new Set(given);
  const hasAll = wanted.every(
    (atom) => exact.has(atom) || given.some((candidate) => isSameAtom(candidate, atom, example)),
  );
  if (hasAll && (mayHoldMore || given.length <= wanted.length)) return true;
  const tokens = allTokens(answer);
  return tokens.length > 1 && answer.kind !== expected.kind && tokens.join() === allTokens(expected).join();
}

/** Values that are typical of base cases and guards: null, a boolean, one character, or a number from -1 to 2. */
export function isPlain(code: Code): boolean {
  return atomsOf(code).every((atom) =>
    typeof atom === 'number'
      ? [-1, 0, 1, 2].includes(atom)
      : typeof atom !== 'string' || [...atom.trim().slice(0, 3)].length <= 1,
  );
}

/** Whether the expected value holds the whole of an input in another form, so that a program could build it. */
export function echoesInput({ inputs, expected }: Example): boolean {
  if (!expected || isPlain(expected) || !isData(expected)) return false;
  const wanted = valueTokens(expected);
  const wantedTokens = new Set(wanted);
  const lettersOf = (tokens: readonly string[]): string => [...tokens.join('')].sort().join('');
  return inputs.some((input) => {
    const given = valueTokens(input);
    const isRearranged = given.join('') !== wanted.join('') && lettersOf(given) === lettersOf(wanted);
    const isKept = given.length > 1 && given.every((token) => wantedTokens.has(token));
    return print(input) !== print(expected) && (isRearranged || isKept);
  });
}
