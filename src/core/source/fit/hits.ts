import { atomsOf, isError, print } from '../reading.js';
import { type Example, valueTokens } from './examples.js';
import { type Key, keyOf } from './keys.js';
import { answers, isPlain, isWorkedOut, type Origin, originOf } from './matching.js';
import type { Case } from './tables.js';

/** A case whose keys come from a test's inputs. */
export interface Hit extends Case {
  readonly key: Key;
  readonly example: Example;
  readonly origins: readonly Origin[];
  /** It also gives what that test expects. */
  readonly isAnswered: boolean;
}

/** A case that exists only to answer a test. */
export interface Fit extends Pick<Hit, 'pins' | 'entry' | 'answer' | 'example' | 'isAnswered'> {
  readonly isCertain: boolean;
}

/** What the tests say of one function's branches, or of one table. */
export interface Coverage {
  /** Base cases and single letters, which are left out of `entries`. */
  readonly boundaries: number;
  readonly entries: number;
  readonly answered: number;
  /** The keys are a run of numbers, as months and weekdays are. */
  readonly isRun: boolean;
  /** It answers every test of its function, so that nothing shows a general path beside it. */
  readonly servesAll: boolean;
}

/** `examples` comes with the likeliest first. */
export function hitOf(candidate: Case, examples: readonly Example[]): Hit | undefined {
  const key = keyOf(candidate.pins);
  if (key.kind === 'boundary' && !isWorkedOut(candidate.answer)) return undefined;
  const firstHit = (isAnswered: boolean): Hit | undefined => {
    for (const example of examples) {
      const origins = isAnswered && !isAnswerTo(candidate, example) ? undefined : originsOf(candidate, example);
      if (origins) return { ...candidate, key, example, origins, isAnswered };
    }
    return undefined;
  };
  const mayPatch =
    (key.kind === 'sample' || key.kind === 'number') &&
    !isError(candidate.answer) &&
    candidate.pins.some((pin) => pin.on || pin.isPartial);
  return firstHit(true) ?? (mayPatch ? firstHit(false) : undefined);
}

function originsOf({ pins }: Case, example: Example): Origin[] | undefined {
  const origins = pins.map((pin) => originOf(pin, example));
  const isExplained = pins.every(({ value }, position) => origins[position] || isPlain(value));
  return isExplained && origins.some(Boolean) ? origins.map((origin) => origin ?? 'whole') : undefined;
}

function isAnswerTo({ pins, answer }: Case, example: Example): boolean {
  const isReplacement = pins.every(({ on, isPartial }) => !on && isPartial);
  if (!isReplacement || !example.expected) return answers(answer, example);
  const wanted = valueTokens(example.expected);
  return !isPlain(answer) && valueTokens(answer).every((token) => wanted.includes(token));
}

export function coverageOf(cases: readonly Case[], hits: readonly Hit[], examples: readonly Example[]): Coverage {
  const others = cases.filter(({ pins }) => keyOf(pins).kind !== 'boundary');
  const entries = new Set(others.map(({ entry }) => entry)).size;
  const answered = new Set(
    hits.filter(({ isAnswered, key }) => isAnswered && key.kind !== 'boundary').map(({ entry }) => entry),
  ).size;
  const singleKeys = cases.flatMap(({ pins }) =>
    pins.length === 1 ? pins.flatMap(({ value }) => atomsOf(value)) : [],
  );
  const numbers = [...new Set(singleKeys.map(Number))].filter(Number.isInteger).sort((a, b) => a - b);
  const isRun =
    numbers.length >= 3 && numbers.every((number, position) => position === 0 || number - 1 === numbers[position - 1]);
  const subjects = new Set(hits.map(({ example }) => example.calls[0]));
  const asked = examples.filter(({ calls, inputs }) => subjects.has(calls[0]) && !inputs.every(isPlain));
  return {
    boundaries: cases.length - others.length,
    entries,
    answered,
    isRun,
    servesAll: answered >= new Set(asked.map(({ inputs }) => inputs.map(print).join())).size,
  };
}
