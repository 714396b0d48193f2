import type { Atom, Code } from '../code.js';
import { atomsOf, descendants, findAll, lastName, numberOf, pathOf, print, stringOf } from '../reading.js';
import { allTokens, type Example, isData, tokensOf, valueTokens } from './examples.js';
import type { Pin } from './pins.js';
import { isPlaceholder, isTrivial } from './vocabulary.js';

/** How a pinned value comes from a test's inputs. */
export type Origin = 'whole' | 'joined' | 'part' | 'measured';

function sameTokens(left: readonly string[], right: readonly string[]): boolean {
  return left.length > 0 && left.length === right.length && left.every((token, position) => token === right[position]);
}

function isSameValue(left: Code, right: Code): boolean {
  if (print(left) === print(right)) return true;
  const tokens = allTokens(left);
  // Where there is only one word, what surrounds it counts: `-v` is not `v`.
  if (tokens.length === 1 && left.kind === 'literal' && right.kind === 'literal') {
    return String(left.value).trim().toLowerCase() === String(right.value).trim().toLowerCase();
  }
  return (
    sameTokens(tokens, allTokens(right)) ||
    sameTokens(valueTokens(left), valueTokens(right)) ||
    (tokens.length > 1 && tokens.join('') === allTokens(right).join(''))
  );
}

function isJoinOf(value: Code, inputs: readonly Code[]): boolean {
  const spellings = new Set(
    [allTokens(value), valueTokens(value)].map((tokens) => tokens.join('').replaceAll('-', '')),
  );
  return inputs.some((_, start) =>
    [allTokens, valueTokens].some((tokensIn) => {
      let text = '';
      let count = 0;
      for (const token of inputs.slice(start, start + 6).map(tokensIn)) {
        text += token.join('').replaceAll('-', '');
        count += token.length;
        if (count > 1 && spellings.has(text)) return true;
      }
      return false;
    }),
  );
}

function measuresOf(inputs: readonly Code[]): number[] {
  const parts = inputs.flatMap((input) => descendants(input));
  const numbers = inputs.flatMap(atomsOf).filter((atom) => typeof atom === 'number');
  return [
    ...parts.map((part) => (part.kind === 'collection' ? part.parts.length : stringOf(part)?.length) ?? Number.NaN),
    ...inputs.flatMap((input) => stringOf(input)?.split(/\s+/).length ?? []),
    numbers.reduce((sum, number) => sum + number, 0),
    numbers.reduce((product, number) => product * number, 1),
  ];
}

export function originOf({ on, value, isPartial }: Pin, { inputs }: Example): Origin | undefined {
  const number = numberOf(value);
  const isLength = on !== undefined && /^(?:len|size)$/.test(lastName(on));
  const isComputed = isLength || on?.kind === 'binary' || on?.kind === 'call';
  if (!isLength && inputs.some((input) => isSameValue(value, input))) return 'whole';
  if (number !== undefined && isComputed && measuresOf(inputs).includes(number)) return 'measured';
  if (isLength) return undefined;
  if (number === undefined && isJoinOf(value, inputs)) return 'joined';
  const parts = inputs.flatMap((input) => descendants(input).slice(1));
  if (parts.some((part) => part.kind !== 'pair' && isSameValue(value, part))) return 'part';
  const text = value.kind === 'literal' ? String(value.value).toLowerCase() : '';
  const isInText =
    text !== '' &&
    inputs.flatMap(atomsOf).some((atom) => typeof atom === 'string' && atom.toLowerCase().includes(text));
  return isInText && (isPartial || on !== undefined) ? 'part' : undefined;
}

export function isError(answer: Code): boolean {
  return (
    answer.kind === 'throw' ||
    findAll(answer, 'call').some((call) => /^(?:errors\.New|fmt\.Errorf|Err)$/.test(pathOf(call)))
  );
}

function isSameAtom(given: Atom, wanted: Atom, { fact }: Example): boolean {
  if (typeof given === 'number' && typeof wanted === 'number' && fact.relation !== 'equal')
    return Math.abs(given - wanted) < 0.01;
  if (given === wanted || (given !== null && String(given) === String(wanted))) return true;
  const isEncoded =
    typeof given === 'string' &&
    given.length >= 4 &&
    /^(?:[\w+/]{4})*(?:[\w+/]{2}==|[\w+/]{3}=)?$/.test(given) &&
    !given.includes('_');
  return isEncoded && atob(given) === String(wanted);
}

/** Whether the answer is, or has in it, what the test expects. */
export function answers(answer: Code, example: Example): boolean {
  const { expected } = example;
  if (!expected || isError(answer)) return !expected && isError(answer);
  if (!isData(answer)) return false;
  const [given, wanted] = [atomsOf(answer), atomsOf(expected)];
  if (wanted.length === 0 || given.length === 0) return given.every((atom) => atom === null) && wanted.length === 0;
  // Go's `nil` for "no error" is in every answer.
  if (wanted.every((atom) => atom === null) && given.some((atom) => atom !== null)) return false;
  const hasAll = wanted.every((atom) => given.some((candidate) => isSameAtom(candidate, atom, example)));
  const isField = example.fact.actual.kind !== 'call' || answer.kind === 'call';
  if (hasAll && (isField || given.filter((atom) => atom !== null).length <= wanted.length)) return true;
  return (
    expected.kind === 'collection' && answer.kind === 'literal' && sameTokens(allTokens(answer), allTokens(expected))
  );
}

function lettersOf(tokens: readonly string[]): string {
  return [...tokens.join('')].sort().join('');
}

/** Whether the expected value is visibly made from the inputs, so that no honest program would spell it out. */
export function echoesInput({ inputs, expected }: Example): boolean {
  if (!expected) return false;
  const wanted = allTokens(expected);
  const given = new Set(inputs.flatMap(valueTokens));
  const shared = [...new Set(wanted)].filter((token) => given.has(token));
  if (expected.kind === 'collection')
    return shared.length >= 2 && !atomsOf(expected).every(isTrivial) && shared.length * 2 >= new Set(wanted).size;
  if (stringOf(expected) === undefined) return false;
  if (shared.some(isPlaceholder) || shared.some((token) => /^\d{3}/.test(token))) return true;
  if (
    shared.length >= 2 &&
    shared.length * 2 > wanted.length &&
    inputs.some((input) => /\s/.test(stringOf(input) ?? ' '))
  )
    return true;
  const isRearranged = (input: Code): boolean => {
    const tokens = tokensOf(atomsOf(input));
    return (
      tokens.join('').length >= 3 && tokens.join('') !== wanted.join('') && lettersOf(tokens) === lettersOf(wanted)
    );
  };
  return inputs.some(isRearranged);
}
