import { valueTokens } from '../data.js';
import { print } from '../printing.js';
import { atomsOf, isError, numberOf } from '../reading.js';
import type { ExampleIndex } from './example-index.js';
import type { Example } from './examples.js';
import { type Key, keyOf } from './keys.js';
import { answers, isPlain, isWorkedOut, type Origin, originOf } from './matching.js';
import type { Pin } from './pins.js';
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

/** The test that a case answers, or failing that, one whose very inputs it singles out. */
export function hitOf(candidate: Case, index: ExampleIndex, isDirect: (example: Example) => boolean): Hit | undefined {
  const { pins, answer } = candidate;
  const key = keyOf(pins);
  if (key.kind === 'boundary' && !isWorkedOut(answer)) return undefined;
  const taking = index.taking(pins);
  const hitsAmong = (examples: readonly Example[], isAnswered: boolean): Hit[] =>
    examples.flatMap((example) => {
      const origins = originsOf(candidate, example);
      return origins ? [{ ...candidate, key, example, origins, isAnswered }] : [];
    });

  const answering = [...index.expecting(answer)].filter(
    (example) => taking.has(example) && isAnswerTo(candidate, example),
  );
  const answered = hitsAmong(answering, true);
  const best = answered.find(({ example }) => isDirect(example)) ?? answered[0];
  if (best || !mayPatch(candidate, key)) return best;
  const owner = candidate.group.kind === 'function' ? candidate.group.name : '';
  return hitsAmong(
    [...taking].filter(({ calls }) => calls.includes(owner)),
    false,
  )[0];
}

/** Whether a case could be a correction for one input, whatever it goes on to do. */
function mayPatch({ pins, answer }: Case, key: Key): boolean {
  const isSpecific = (key.kind === 'sample' || key.kind === 'number') && !pins.every(({ value }) => isPlain(value));
  return isSpecific && !isError(answer) && pins.some(({ on, isPartial }) => on || isPartial);
}

/** A plain key such as 0 or `true` needs no origin, as long as another key has one. */
function originsOf({ pins }: Case, example: Example): Origin[] | undefined {
  const direct = pins.map((pin) => originOf(pin, example));
  const isQuantity = ({ value }: Pin): boolean => numberOf(value) !== undefined && !isPlain(value);
  // Beside a test's very argument, an amount that the code has worked out belongs to that test too.
  const pinsArgument = pins.some((pin, at) => pin.on?.kind === 'name' && isQuantity(pin) && direct[at] === 'whole');
  const isDerived = (pin: Pin): boolean => pinsArgument && isQuantity(pin) && pin.on?.kind !== 'name';
  const origins = pins.map((pin, at) => direct[at] ?? (isDerived(pin) ? 'measured' : undefined));
  const isPlainPin = pins.map(({ value }) => isPlain(value));
  const isExplained = isPlainPin.every(Boolean)
    ? origins.every((origin) => origin === 'whole' || origin === 'measured')
    : origins.every((origin, position) => origin || isPlainPin[position]);
  return isExplained ? origins.map((origin) => origin ?? 'whole') : undefined;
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
  const asked = (hits.length > 0 ? examples : []).filter(
    ({ calls, inputs }) => subjects.has(calls[0]) && !inputs.every(isPlain),
  );
  return {
    boundaries: cases.length - others.length,
    entries,
    answered,
    isRun,
    servesAll: answered >= new Set(asked.map(({ inputs }) => inputs.map(print).join())).size,
  };
}
