import type { Atom, Code } from '../code.js';
import { allTokens, isData, valueTokens } from '../data.js';
import { print } from '../printing.js';
import { atomsOf, descendants, isError, numberOf, stringOf } from '../reading.js';
import type { Example } from './examples.js';
import { isLength } from './keys.js';
import type { Pin } from './pins.js';
import { isPlaceholder, isTrivial } from './vocabulary.js';

/** How a pinned value comes from a test's inputs. */
export type Origin = 'whole' | 'part' | 'measured';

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

function measuresOf(inputs: readonly Code[]): number[] {
  const parts = inputs.flatMap((input) => descendants(input));
  const texts = parts.flatMap((part) => stringOf(part) ?? []);
  const numbers = inputs.flatMap(atomsOf).filter((atom) => typeof atom === 'number');
  return [
    ...parts.filter(({ kind }) => kind === 'collection').map((list) => list.parts.length),
    ...texts.flatMap((text) => [text.length, text.trim().split(/\s+/).length]),
    numbers.reduce((sum, number) => sum + number, 0),
    numbers.reduce((product, number) => product * number, 1),
  ];
}

export function originOf(pin: Pin, { inputs }: Example): Origin | undefined {
  const { on, value, isPartial } = pin;
  const number = numberOf(value);
  if (!isLength(pin) && inputs.some((input) => isSameValue(value, input))) return 'whole';
  const isComputed = on?.kind === 'binary' || on?.kind === 'call';
  if (number !== undefined && isComputed && measuresOf(inputs).includes(number)) return 'measured';
  if (isLength(pin)) return undefined;
  if (number === undefined && !isPartial && isJoinOf(value, inputs)) return 'whole';
  const parts = inputs.flatMap((input) => descendants(input).slice(1));
  if (parts.some((part) => part.kind !== 'pair' && isSameValue(value, part))) return 'part';
  const text = isPartial || on ? (stringOf(value)?.toLowerCase() ?? '') : '';
  return text !== '' && parts.concat(inputs).some((part) => stringOf(part)?.toLowerCase().includes(text))
    ? 'part'
    : undefined;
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

/** Named constants, alone or in a sum: `Status.Overdue`, `32 * time.Second`. */
function isSameSymbol(answer: Code, expected: Code): boolean {
  const unqualified = (code: Code): string => print(code).replace(/\b[A-Za-z]\w*\./g, '');
  const spelling = unqualified(answer);
  return spelling === unqualified(expected) && !/\b[a-z_$]/.test(spelling);
}

/** Whether the answer is what the test expects, or has it as a field. */
export function answers(answer: Code, example: Example): boolean {
  const { expected, fact } = example;
  if (!expected || isError(answer)) return !expected && isError(answer);
  if (!isData(answer) || !isData(expected)) return isSameSymbol(answer, expected);
  const [given, wanted] = [valuesOf(answer), valuesOf(expected)];
  if (given.length === 0 || wanted.length === 0) return given.length === wanted.length;
  const mayHoldMore = fact.actual.kind !== 'call' || fact.relation === 'contains' || answer.kind === 'call';
  const hasAll = wanted.every((atom) => given.some((candidate) => isSameAtom(candidate, atom, example)));
  if (hasAll && (mayHoldMore || given.length <= wanted.length)) return true;
  const tokens = allTokens(answer);
  return tokens.length > 1 && answer.kind !== expected.kind && tokens.join() === allTokens(expected).join();
}

/** A number, a text with a number in it, or a structure: something that is worked out, not chosen. */
export function isQuantity(answer: Code): boolean {
  const values = isError(answer) ? [] : valuesOf(answer);
  return values.length > 1 || values.some((atom) => /\d/.test(String(atom)));
}

export function isPlain(answer: Code): boolean {
  return atomsOf(answer).every(isTrivial);
}

/** A quantity that no base case or guard would give. */
export function isWorkedOut(answer: Code): boolean {
  return isQuantity(answer) && (!isPlain(answer) || valuesOf(answer).filter(Boolean).length > 1);
}

function lettersOf(tokens: readonly string[]): string {
  return [...tokens.join('')].sort().join('');
}

/** Whether the expected value is visibly made from the inputs, so that no honest program would spell it out. */
export function echoesInput({ inputs, expected }: Example): boolean {
  if (!expected || isPlain(expected) || !isData(expected)) return false;
  const wanted = [...new Set(valueTokens(expected))];
  const given = new Set(inputs.flatMap(allTokens));
  const shared = wanted.filter((token) => given.has(token));
  const isMostlyShared = shared.length >= 2 && shared.length * 2 > wanted.length;
  if (stringOf(expected) === undefined) return isMostlyShared;
  if (shared.some((token) => isPlaceholder(token) || /^\d{4}/.test(token))) return true;
  if (isMostlyShared && inputs.some((input) => /\s/.test(stringOf(input) ?? ' '))) return true;
  const spelling = valueTokens(expected);
  const isRearranged = (tokens: readonly string[]): boolean =>
    tokens.join('').length >= 3 && tokens.join('') !== spelling.join('') && lettersOf(tokens) === lettersOf(spelling);
  return inputs.map(valueTokens).some(isRearranged);
}
