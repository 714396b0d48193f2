import type { CodeOf } from '../code.js';
import { groupBy } from '../group-by.js';
import { atomsOf, findAll, lastName, numberOf, print } from '../reading.js';
import { type Example, valueTokens } from './examples.js';
import { hashedCases } from './hashed-cases.js';
import { type Coverage, coverageOf, type Fit, type Hit, hitOf } from './hits.js';
import { echoesInput, isPlain, isQuantity } from './matching.js';
import type { Case } from './tables.js';
import * as vocabulary from './vocabulary.js';

/** `certain` where no honest reading of the case is left. */
type Verdict = 'certain' | 'likely' | undefined;

/** A hit, with what is known of the code around it. */
interface Suspect extends Hit, Coverage {
  /** The changed function that the test calls. */
  readonly subject: CodeOf<'function'> | undefined;
  readonly isTable: boolean;
  /** What the code calls the things that are pinned. */
  readonly names: readonly string[];
}

/** A real table knows more than its tests do: at least this share of a fitted one is in them. */
const FITTED_SHARE = 0.7;
/** The same for a table of samples, which may have been padded. */
const FITTED_SHARE_OF_SAMPLES = 0.4;

/** The cases that exist only to answer a test. */
export function fittedCases(
  cases: readonly Case[],
  examples: readonly Example[],
  functions: ReadonlyMap<string, CodeOf<'function'>>,
): Fit[] {
  const subjectOf = ({ calls }: Example): CodeOf<'function'> | undefined =>
    calls.flatMap((called) => functions.get(called) ?? [])[0];
  const direct = examples.filter(subjectOf);
  const directFirst = [...direct, ...examples.filter((example) => !subjectOf(example))];

  return [...groupBy(cases, ({ group }) => group).values()].flatMap((members) => {
    const hits = members.flatMap((member) => hitOf(member, directFirst) ?? []);
    const coverage = coverageOf(members, hits, examples);
    const fits = hits.flatMap((hit) => {
      const subject = subjectOf(hit.example);
      const pinned = hit.pins.flatMap(({ on }) => on ?? []);
      const names = (pinned.length > 0 ? pinned : (subject?.parts.slice(1) ?? [])).map(print);
      const verdict = judge({ ...hit, ...coverage, subject, isTable: pinned.length === 0, names });
      return verdict ? [{ ...hit, isCertain: verdict === 'certain' }] : [];
    });
    return fits.length > 0 ? fits : hashedCases(members, direct);
  });
}

function judge(suspect: Suspect): Verdict {
  const { key, subject } = suspect;
  if (key.kind === 'sample') return judgeSample(suspect);
  if (!subject || key.kind === 'boundary') return undefined;
  const isAlgorithm = vocabulary.namesAlgorithm(subject.name);
  return key.kind === 'number'
    ? judgeNumber(suspect, key.value, isAlgorithm)
    : judgeWord(suspect, key.value, isAlgorithm);
}

function likelyIf(condition: boolean): Verdict {
  return condition ? 'likely' : undefined;
}

function isCovered({ answered, entries }: Suspect, share = FITTED_SHARE): boolean {
  return answered >= entries * share;
}

function isWhole({ origins }: Suspect): boolean {
  return origins.every((origin) => origin === 'whole');
}

function judgeSample(suspect: Suspect): Verdict {
  const { pins, example, subject, isTable, isAnswered, entries } = suspect;
  const isSpelledOut = isWhole(suspect) || pins.length > 1;
  if (!isAnswered) return likelyIf(isSpelledOut && subject !== undefined && entries <= 4);
  const isList = isTable || entries > 4;
  if (isList && !isCovered(suspect, FITTED_SHARE_OF_SAMPLES) && !echoesInput(example)) return undefined;
  if (isTable && (!isWhole(suspect) || isScale(suspect))) return undefined;
  return isSpelledOut && subject && (isQuantity(suspect.answer) || echoesInput(example) || suspect.answered > 1)
    ? 'certain'
    : 'likely';
}

/** A table that is searched by size, as grades and tariffs are. Tests of its edges name every key. */
function isScale({ subject, isTable, pins }: Suspect): boolean {
  const isAtEdge =
    pins.every(({ value }) => numberOf(value) !== undefined) &&
    pins.some(({ value }) => vocabulary.isRound(numberOf(value) ?? 0));
  if (!subject || !isTable || !isAtEdge) return false;
  const ranks = findAll(subject, 'binary').some(
    ({ operator, parts }) => /^(?:[<>]=?|\/\/?)$/.test(operator) && parts.every(({ kind }) => kind !== 'literal'),
  );
  return ranks || findAll(subject, 'call').some((code) => /^(?:divmod|bisect\w*|intdiv)$/.test(lastName(code)));
}

function isMonthLength({ answer }: Suspect, key: number): boolean {
  return key <= 12 && [28, 29, 30, 31].includes(Number(atomsOf(answer)[0]));
}

function judgeNumber(suspect: Suspect, key: number, isAlgorithm: boolean): Verdict {
  const { answer, example, origins, answered, isAnswered, isRun, names } = suspect;
  if (names.some(vocabulary.namesNumberedThing) || isMonthLength(suspect, key) || isScale(suspect)) return undefined;
  const isOdd = !vocabulary.isConventional(key) && (Math.abs(key) > 31 || !Number.isInteger(key));
  if (!isAnswered)
    return likelyIf(isOdd && !origins.includes('part') && suspect.entries <= 2 && !Number.isInteger(Math.log2(key)));
  // One entry among real ones.
  if (!isCovered(suspect)) return likelyIf(isAlgorithm && isOdd && !isRun && !vocabulary.isRound(key));
  if (isRun && !isAlgorithm) return undefined;

  const isWorkedOut = isQuantity(answer) && !isPlain(answer);
  if (!isWhole(suspect))
    return likelyIf(
      isWorkedOut || echoesInput(example) || (isAlgorithm && answered > 1) || (isOdd && isQuantity(answer)),
    );
  if (isAlgorithm && (isQuantity(answer) || key > 3)) return answered > 1 ? 'certain' : 'likely';
  if (vocabulary.isConventional(key))
    return likelyIf(isWorkedOut && key !== 12 && typeof atomsOf(answer)[0] === 'number');
  const isLabel = typeof atomsOf(answer)[0] === 'string';
  return likelyIf(isQuantity(answer) || isOdd || key > 13 || key < 0 || (isLabel && answered > 1 && key < 11));
}

function judgeWord(suspect: Suspect, key: string, isAlgorithm: boolean): Verdict {
  const { pins, answer, example, answered, servesAll, names, isTable } = suspect;
  const isMadeUp = pins.some(({ value }) => valueTokens(value).some(vocabulary.isPlaceholder));
  if (isMadeUp && echoesInput(example) && isWhole(suspect)) return 'certain';
  if (vocabulary.isKeyword(key) || names.some(vocabulary.namesCategory) || !isCovered(suspect)) return undefined;
  if (echoesInput(example) || (isMadeUp && (isWhole(suspect) || !isTable))) return 'likely';
  if (!isWhole(suspect)) {
    const isFragment = !vocabulary.isTerm(key) || /\s/.test(key);
    const isWorkedOut = isQuantity(answer) && !isPlain(answer) && !vocabulary.isStatusCode(Number(atomsOf(answer)[0]));
    return likelyIf((isFragment && isWorkedOut) || (isAlgorithm && /\p{L}{4}/u.test(key)));
  }
  const takesText = names.some(vocabulary.namesFreeText) && pins.length === 1 && /^[\p{L} ]+$/u.test(key);
  const keepsStem = String(atomsOf(answer)[0]).startsWith(key.slice(0, 2));
  return likelyIf(
    isAlgorithm || (takesText && answered > 1 && servesAll && (keepsStem || names.some((name) => name.length > 3))),
  );
}
