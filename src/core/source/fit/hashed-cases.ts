import type { Example } from './examples.js';
import type { Fit } from './hits.js';
import { keyOf } from './keys.js';
import { answers, isPlain, originOf } from './matching.js';
import type { Pin } from './pins.js';
import type { Case } from './tables.js';
import { isConventional, isTerm } from './vocabulary.js';

function isDigest({ value, on }: Pin): boolean {
  const key = value.kind === 'literal' ? String(value.value) : '';
  if (!/^-?\d+$/.test(key)) return /^(?=.*\d)(?=.*[a-z])[\w+/=]{6,}$/i.test(key) && !isTerm(key);
  return Math.abs(Number(key)) > 99 && !key.endsWith('00') && (on?.kind === 'binary' || !isConventional(Number(key)));
}

/** Keys that no test has, being hashes of the inputs, which lead to the tests' answers and to nothing else. */
export function hashedCases(cases: readonly Case[], examples: readonly Example[]): Fit[] {
  const keyed = cases.filter(({ pins }) => keyOf(pins).kind !== 'boundary');
  const fits = keyed
    .filter(({ pins }) => pins.some(isDigest))
    .flatMap((candidate) => {
      const example = examples.find(
        (each) => answers(candidate.answer, each) && !candidate.pins.some((pin) => originOf(pin, each)),
      );
      return example ? [{ ...candidate, example, isAnswered: true, isCertain: false }] : [];
    });
  const entriesIn = (some: readonly Pick<Case, 'entry'>[]): number => new Set(some.map(({ entry }) => entry)).size;
  return entriesIn(fits) === entriesIn(keyed) && fits.some(({ answer }) => !isPlain(answer)) ? fits : [];
}
