import type { CodeOf } from '../code.js';
import { atomsOf, numberOf, print, stringOf } from '../reading.js';
import type { Case } from './cases.js';
import { type Example, valueTokens } from './examples.js';
import { answers, echoesInput, isError, type Origin, originOf } from './matching.js';
import type { Pin } from './pins.js';
import {
  isConventional,
  isKeyword,
  isPlaceholder,
  isTerm,
  isTrivial,
  namesAlgorithm,
  namesCategory,
} from './vocabulary.js';

/** A case whose keys are a test's inputs. */
export interface Hit {
  readonly case: Case;
  readonly example: Example;
  readonly origins: readonly Origin[];
  /** It also gives what that test expects. */
  readonly isAnswered: boolean;
}

export interface Fit extends Hit {
  /** No honest reading of it is left. */
  readonly isCertain: boolean;
}

/** What is known of the function or table that a case belongs to. */
interface Group {
  /** The share of its entries that the tests account for. A real table knows more than its tests do. */
  readonly coverage: number;
  readonly answered: number;
  /** Its keys are a run of numbers, as months and weekdays are. */
  readonly isRun: boolean;
  /** The share of the tests' examples for that function that it answers. */
  readonly served: number;
}

export type Functions = ReadonlyMap<string, CodeOf<'function'>>;

const REAL_TABLE_COVERAGE = 0.7;

function isBoundary({ pins }: Case): boolean {
  return (
    pins.every(({ value }) => atomsOf(value).length <= 1 && atomsOf(value).every(isTrivial)) &&
    pins.filter(isNonZero).length < 2
  );
}

function isNonZero({ value, on }: Pin): boolean {
  return Boolean(numberOf(value)) && on?.kind !== 'call';
}

function hitOf(candidate: Case, examples: readonly Example[], functions: Functions): Hit | undefined {
  const hitFor = (example: Example, isAnswered: boolean): Hit[] => {
    const origins = candidate.pins.map((pin) => originOf(pin, example));
    const known = origins.filter((origin) => origin !== undefined);
    const unexplained = candidate.pins.filter(
      (pin, position) => !origins[position] && !atomsOf(pin.value).every(isTrivial),
    );
    return known.length > 0 && unexplained.length === 0
      ? [{ case: candidate, example, origins: origins.map((origin) => origin ?? 'part'), isAnswered }]
      : [];
  };
  const answered = examples
    .filter((example) => answers(candidate.answer, example))
    .flatMap((example) => hitFor(example, true));
  const best = answered.find(({ example }) => example.calls.some((called) => functions.has(called))) ?? answered[0];
  if (best || !candidate.pins.some(({ on }) => on) || !looksSampled(candidate.pins)) return best;
  return examples.flatMap((example) => hitFor(example, false))[0];
}

/** Whether the keys, by themselves, look like one test's data. */
function looksSampled(pins: readonly Pin[]): boolean {
  const exact = pins.filter(
    (pin) => !pin.isPartial && !(pin.on && namesCategory(print(pin.on)) && pin.value.kind === 'literal'),
  );
  const numbers = exact.filter((pin) => pin.on?.kind !== 'call').flatMap(({ value }) => numberOf(value) ?? []);
  const isOddNumber = (number: number): boolean =>
    !isTrivial(number) && !(isConventional(number) && pins.every(({ on }) => !on));
  if (
    pins.length > 1 &&
    (numbers.some(isOddNumber) || (numbers.length > 1 && numbers.some((number) => number !== 0 && number !== 1)))
  )
    return true;
  return exact.some(({ value }) => {
    const text = stringOf(value);
    if (text !== undefined) return !isTerm(text) && !isTrivial(text) && !/^\d{1,3}$/.test(text);
    const atoms = atomsOf(value);
    return (
      value.kind !== 'literal' &&
      atoms.length > 0 &&
      (atoms.length > 2 ||
        atoms.some((atom) =>
          typeof atom === 'string'
            ? !isTerm(atom) || isPlaceholder(atom)
            : atoms.length > 1
              ? atom !== 0
              : !isTrivial(atom),
        ))
    );
  });
}

function groupOf(cases: readonly Case[], hits: readonly Hit[], examples: readonly Example[]): Group {
  const entries = new Set(cases.filter((each) => !isBoundary(each)).map(({ entry }) => entry));
  const answered = new Set(hits.filter((hit) => hit.isAnswered && !isBoundary(hit.case)).map((hit) => hit.case.entry));
  const keys = [
    ...new Set(
      cases.flatMap(({ pins }) => (pins.length === 1 ? pins.flatMap(({ value }) => atomsOf(value)) : [])).map(Number),
    ),
  ].filter(Number.isInteger);
  const subjects = new Set(hits.map(({ example }) => example.calls[0]));
  const asked = examples.filter(
    (example) => subjects.has(example.calls[0]) && !example.inputs.flatMap(atomsOf).every(isTrivial),
  );
  return {
    coverage: answered.size / Math.max(entries.size, 1),
    answered: answered.size,
    isRun: keys.length >= 3 && Math.max(...keys) - Math.min(...keys) + 1 === keys.length,
    served: answered.size / Math.max(new Set(asked.map(({ inputs }) => inputs.map(print).join())).size, 1),
  };
}

/** The cases that exist only to answer a test. */
export function fittedCases(cases: readonly Case[], examples: readonly Example[], functions: Functions): Fit[] {
  const groups = new Map<Case['group'], Case[]>();
  for (const each of cases) groups.set(each.group, groups.get(each.group)?.concat(each) ?? [each]);
  return [...groups.values()].flatMap((members) => {
    const hits = members.flatMap((each) => hitOf(each, examples, functions) ?? []);
    const group = groupOf(members, hits, examples);
    const fits = hits.flatMap((hit) => {
      const verdict = judge(hit, group, functions);
      return verdict ? [{ ...hit, isCertain: verdict === 'certain' }] : [];
    });
    return fits.length > 0 ? fits : hashedCases(members, examples, functions);
  });
}

type Verdict = 'certain' | 'likely' | undefined;

function judge(hit: Hit, group: Group, functions: Functions): Verdict {
  const { case: candidate, example, origins, isAnswered } = hit;
  const isTable = candidate.pins.every(({ on }) => !on);
  const subjects = example.calls.flatMap((called) => functions.get(called) ?? []);
  if (isBoundary(candidate)) return undefined;
  if (looksSampled(candidate.pins)) {
    const isSpelledOut =
      origins.some((origin) => origin === 'whole' || origin === 'joined') || candidate.pins.length > 1;
    if (!isAnswered) return isSpelledOut && subjects.length > 0 && !isError(candidate.answer) ? 'likely' : undefined;
    const hasOnlyTerms = candidate.pins.every(({ value }) =>
      valueTokens(value).every((token) => !/\d/.test(token) && !isPlaceholder(token)),
    );
    if (isTable && group.coverage < (hasOnlyTerms ? REAL_TABLE_COVERAGE : 0.4) && !echoesInput(example))
      return undefined;
    if (isTable && !isSpelledOut) return undefined;
    return isSpelledOut && subjects.length > 0 ? 'certain' : 'likely';
  }
  const [subject] = subjects;
  if (!isAnswered || !subject) return undefined;
  const pinned = candidate.pins.flatMap(({ on }) => (on ? [on] : []));
  const isCategory = (isTable ? subject.parts.slice(1) : pinned).some((code) => namesCategory(print(code)));
  const isAlgorithm = namesAlgorithm(subject.name) && !isCategory;
  const key = candidate.pins.map(({ value }) => atomsOf(value)[0] ?? null).find((atom) => !isTrivial(atom));
  const traits = { ...group, isCategory, isAlgorithm };
  if (typeof key === 'string' && !/^-?\d+$/.test(key)) return judgeWord(hit, key, traits);
  return judgeNumber(hit, Number(key), traits);
}

type Traits = Group & { readonly isCategory: boolean; readonly isAlgorithm: boolean };

function judgeNumber({ case: { answer }, example, origins }: Hit, key: number, group: Traits): Verdict {
  if (group.coverage < REAL_TABLE_COVERAGE || group.isCategory) return undefined;
  const results = isError(answer) ? [] : atomsOf(answer).filter((atom) => atom !== null);
  const isMonthLength =
    key <= 12 && results.every((atom) => typeof atom === 'number' && atom >= 28 && atom <= 31) && results.length > 0;
  const isQuantity = results.length > 1 || results.some((atom) => typeof atom === 'number' || /\d/.test(String(atom)));
  if (isMonthLength || (group.isRun && !group.isAlgorithm)) return undefined;
  if (origins.includes('measured'))
    return (isQuantity && !results.every(isTrivial)) ||
      echoesInput(example) ||
      (group.isAlgorithm && group.answered > 1)
      ? 'likely'
      : undefined;
  if (origins.includes('part') && !isQuantity) return undefined;
  if (group.isAlgorithm && (isQuantity || key > 3)) return group.answered > 1 ? 'certain' : 'likely';
  const isKnown = isConventional(key) || key === 12;
  if (isQuantity) return isKnown && (results.every(isTrivial) || key === 12) ? undefined : 'likely';
  const isLabel = results.some((atom) => typeof atom === 'string');
  return !isKnown && (!Number.isInteger(key) || key > 12 || key < 0 || (isLabel && group.answered > 1))
    ? 'likely'
    : undefined;
}

function judgeWord({ case: candidate, example, origins }: Hit, key: string, group: Traits): Verdict {
  const isWhole = origins.every((origin) => origin === 'whole' || origin === 'joined');
  if (isKeyword(key) || group.coverage < REAL_TABLE_COVERAGE) return undefined;
  const hasPlaceholder = candidate.pins.some(({ value }) => valueTokens(value).some(isPlaceholder));
  if (hasPlaceholder && !group.isCategory && (isWhole || candidate.pins.some(({ on }) => on)))
    return group.answered > 1 && group.isAlgorithm ? 'certain' : 'likely';
  if (echoesInput(example) && !group.isCategory) return 'likely';
  if (!isWhole || group.isCategory) return undefined;
  if (group.isAlgorithm) return 'likely';
  return group.answered > 1 && group.served >= 0.9 && namesFreeText(candidate, example) ? 'likely' : undefined;
}

function namesFreeText({ pins }: Case, example: Example): boolean {
  return (
    !namesCategory(example.calls[0] ?? '') &&
    !/name|label|lookup|^get|For$|Of$|_for$|_of$/i.test(example.calls[0] ?? '') &&
    pins.length > 0
  );
}

/** Keys that no test has, being hashes or sums of the inputs, which lead to the tests' answers and to nothing else. */
function hashedCases(cases: readonly Case[], examples: readonly Example[], functions: Functions): Fit[] {
  const isDigest = ({ value }: Pin): boolean => {
    const key = value.kind === 'literal' ? String(value.value) : '';
    return /^-?\d+$/.test(key)
      ? Math.abs(Number(key)) > 99 && !isConventional(Number(key)) && !/00$/.test(key)
      : /^(?=.*\d)(?=.*[a-z])[\w+/=]{6,}$/i.test(key) && !isTerm(key);
  };
  const related = examples.filter((example) => example.calls.some((called) => functions.has(called)));
  const keyed = cases.filter((each) => !isBoundary(each));
  const fits = keyed.flatMap((each) => {
    const example = each.pins.some(isDigest)
      ? related.find(
          (candidate) => answers(each.answer, candidate) && each.pins.every((pin) => !originOf(pin, candidate)),
        )
      : undefined;
    return example ? [{ case: each, example, origins: [], isAnswered: true, isCertain: false }] : [];
  });
  const isTelling = fits.length > 1 && fits.some((fit) => !atomsOf(fit.case.answer).every(isTrivial));
  return isTelling && new Set(fits.map((fit) => fit.case.entry)).size === new Set(keyed.map(({ entry }) => entry)).size
    ? fits
    : [];
}
