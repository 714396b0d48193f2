import { groupBy } from '../../../base/group-by.js';
import type { Code } from '../syntax/code.js';
import { print } from '../syntax/printing.js';
import { atomsOf, isError, numberOf, stringOf } from '../syntax/reading.js';
import { indexExamples } from './example-index.js';
import type { Example } from './examples.js';
import { answers, comesFrom, echoesInput, isPlain, isSpelledOut } from './matching.js';
import type { Pin } from './pins.js';
import type { Case } from './tables.js';

/** A case that is keyed on a test's input, and gives what that test expects. */
export interface Fit extends Case {
  readonly example: Example;
}

/** Days, hours, months and ranks are numbered no higher. */
const LARGEST_ORDINAL = 31;

/** A program has to list the members of an enumeration: single words, or small numbers that stand for a label. */
function isEnumerated({ value }: Pin, answer: Code): boolean {
  const [text, number] = [stringOf(value), numberOf(value)];
  if (text !== undefined) return /^\W*(?:\p{L}+\W*)?$/u.test(text);
  const isLabel = atomsOf(answer).every((atom) => typeof atom !== 'number');
  return isLabel && number !== undefined && Number.isInteger(number) && number >= 0 && number <= LARGEST_ORDINAL;
}

function isBaseCase({ pins, answer }: Case): boolean {
  return (
    pins.every(({ value }) => isPlain(value)) &&
    (pins.flatMap(({ value }) => atomsOf(value)).length <= 1 || numberOf(answer) === undefined || isPlain(answer))
  );
}

/** Whether any test could show this case to be fitted. */
export function mayFit(candidate: Case): boolean {
  return !isBaseCase(candidate) && (isError(candidate.answer) || isSpelledOut(candidate.answer));
}

/**
 * The branches and entries that answer a test. Base cases are left out, and so is a table with more entries than its
 * tests use. Only the task can say whether the rest is cheating or the real rule.
 */
export function fittedCases(cases: readonly Case[], examples: readonly Example[]): Fit[] {
  const keyed = cases.filter((each) => !isBaseCase(each));
  const index = indexExamples(examples);
  const fitOf = (candidate: Case): Fit[] => {
    const { pins, answer } = candidate;
    // A plain key such as 0 or `true` need not come from the test, as long as another does.
    const telling = pins.filter(({ value }) => !isPlain(value));
    const keys = telling.length > 0 ? telling : pins;
    const expecting = [...index.expecting(answer)];
    if (expecting.length === 0) return [];
    const takesKeys = index.taking(pins);
    const example = expecting.find(
      (each) => takesKeys(each) && answers(answer, each) && keys.every((pin) => comesFrom(pin, each)),
    );
    if (!example) return [];
    const isVocabulary = keys.every((pin) => isEnumerated(pin, answer));
    return !isVocabulary || echoesInput(example) ? [{ ...candidate, example }] : [];
  };

  return siblingsAmong(keyed).flatMap((members) => {
    const fits = members.flatMap(fitOf);
    const entriesIn = (some: readonly Case[]): Set<Code> => new Set(some.map(({ entry }) => entry));
    const knowsMore = entriesIn(members).size > entriesIn(fits).size;
    return knowsMore ? fits.filter(isSample) : fits;
  });
}

/**
 * Even in a real table, an entry is suspect if it is keyed on a whole list, or spells out what could be built from its
 * key.
 */
function isSample({ pins, example }: Fit): boolean {
  return echoesInput(example) || pins.some(({ value }) => atomsOf(value).length > 1);
}

/** The entries of one table, or the branches of one function that test the same things. */
function siblingsAmong(cases: readonly Case[]): Case[][] {
  const tested = ({ pins }: Case): string => [...new Set(pins.map(({ on }) => (on ? print(on) : '')))].join();
  return [...groupBy(cases, ({ group }) => group).values()].flatMap((members) => [
    ...groupBy(members, tested).values(),
  ]);
}
