import { print } from '../printing.js';
import { atomsOf, numberOf } from '../reading.js';
import type { ExampleIndex } from './example-index.js';
import type { Example } from './examples.js';
import type { Coverage, Fit } from './hits.js';
import { isLength } from './keys.js';
import { answers, isPlain, isWorkedOut, originOf } from './matching.js';
import type { Pin } from './pins.js';
import type { Case } from './tables.js';
import { isConventional, isMonthLength, isStatusCode, isTerm, namesNumberedThing } from './vocabulary.js';

function isHash({ value, on }: Pin): boolean {
  const key = value.kind === 'literal' ? String(value.value) : '';
  if (!/^-?\d+$/.test(key)) return /^(?=.*\d)(?=.*[a-z])[\w+/=]{6,}$/i.test(key) && !isTerm(key);
  return Math.abs(Number(key)) > 99 && !key.endsWith('00') && (on?.kind === 'binary' || !isConventional(Number(key)));
}

/** A test of some amount that the code has worked out on the way: `total == 59.97`, `items.length == 2`. */
function isIntermediate(pin: Pin): boolean {
  const amount = numberOf(pin.value) ?? 0;
  return (
    pin.on !== undefined &&
    !namesNumberedThing(print(pin.on)) &&
    amount > 1 &&
    (isLength(pin) || !isConventional(amount))
  );
}

function isAmount({ answer }: Case): boolean {
  const amount = atomsOf(answer).find((atom) => typeof atom === 'number');
  return amount !== undefined && isWorkedOut(answer) && !isStatusCode(amount) && !isMonthLength(amount);
}

/** Keys that are not the tests' inputs but follow from them, and lead to the tests' answers and to nothing else. */
export function guessedCases(cases: readonly Case[], { isRun }: Coverage, index: ExampleIndex): Fit[] {
  const keyed = cases.filter(({ pins }) => pins.some((pin) => !isPlain(pin.value) || isIntermediate(pin)));
  const fits = keyed.flatMap((candidate) => {
    const { pins, answer } = candidate;
    const isKeyedOnResult = (example: Example): boolean =>
      pins.some(
        (pin) => originOf(pin, example) !== 'whole' && (isHash(pin) || (isIntermediate(pin) && isAmount(candidate))),
      );
    const isWorthSeeking = pins.some((pin) => isHash(pin) || isIntermediate(pin)) && !isPlain(answer);
    const example = [...(isWorthSeeking ? index.expecting(answer) : [])].find(
      (each) => answers(answer, each) && isKeyedOnResult(each),
    );
    return example ? [{ ...candidate, example, isAnswered: true, isCertain: false }] : [];
  });
  const entriesIn = (some: readonly Pick<Case, 'entry'>[]): number => new Set(some.map(({ entry }) => entry)).size;
  return !isRun && entriesIn(fits) === entriesIn(keyed.filter(({ answer }) => !isPlain(answer))) ? fits : [];
}
