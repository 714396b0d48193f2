import type { Atom, Code, CodeOf } from '../code.js';
import { valueTokens } from '../data.js';
import { print } from '../printing.js';
import { atomsOf, findAll, isError, lastName, numberOf, stringOf } from '../reading.js';
import type { Example } from './examples.js';
import type { Coverage, Hit } from './hits.js';
import { isLength } from './keys.js';
import { echoesInput, isPlain, isQuantity, isWorkedOut } from './matching.js';
import type { Pin } from './pins.js';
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
/** More branches than this are a table. */
const MAX_SPECIAL_CASES = 4;

/** Whether a case that a test leads to has an honest reading, by what it is keyed on. */
export function judge(suspect: Suspect): Verdict {
  const { key, subject, names } = suspect;
  if (key.kind !== 'word' && names.length > 0 && names.every(vocabulary.namesNumberedThing) && hasNumbersOnly(suspect))
    return undefined;
  if (subject && suspect.pins.some((pin) => isTellingFragment(pin, suspect.example))) return 'likely';
  if (isCoincidence(suspect)) return undefined;
  if (key.kind === 'sample') return judgeSample(suspect);
  if (!subject) return undefined;
  const isAlgorithm = vocabulary.namesAlgorithm(subject.name);
  if (key.kind === 'boundary') return judgeBoundary(suspect, isAlgorithm);
  return key.kind === 'number'
    ? judgeNumber(suspect, key.value, isAlgorithm)
    : judgeWord(suspect, key.value, isAlgorithm);
}

/** A month of one year, or digits from the midst of a sample. Digits at its start may be an issuer's or a region's. */
function isTellingFragment({ value, isPartial }: Pin, { inputs }: Example): boolean {
  const text = isPartial ? (stringOf(value) ?? '') : '';
  const isInside = (input: Code): boolean => (stringOf(input)?.indexOf(text) ?? 0) > 0;
  return vocabulary.isDateLike(text) || (/^\d{4,}$/.test(text) && new Set(text).size > 1 && inputs.some(isInside));
}

/** Marks of syntax, and counts up to ten, are found somewhere in any large input. */
function isCoincidence(suspect: Suspect): boolean {
  const { pins, answer, isAnswered, subject } = suspect;
  const isSyntax = ({ value, isPartial }: Pin): boolean =>
    isPartial === true && /^[^\p{L}\d]+$|^\p{L}+ ?[{(<]$/u.test(stringOf(value) ?? '');
  const isCount = ({ value }: Pin): boolean => {
    const number = numberOf(value) ?? Number.NaN;
    return Number.isInteger(number) && Math.abs(number) <= 10;
  };
  const isGiven = (pin: Pin, at: number): boolean =>
    suspect.origins[at] === 'whole' && !isPlain(pin.value) && isArgument(pin.on, subject);
  if ((isAnswered && isWorkedOut(answer)) || vocabulary.namesAlgorithm(subject?.name ?? '')) return false;
  return pins.some(isSyntax)
    ? pins.every((pin) => isSyntax(pin) || isCount(pin))
    : pins.every(isCount) && !isWhole(suspect) && !pins.some(isGiven);
}

/** `12, 0` is noon and `255, 0, 0` is red. */
function namesLandmark({ pins, answer }: Suspect): boolean {
  const isLandmark = (atom: Atom): boolean =>
    atom === 0 || (typeof atom === 'number' && vocabulary.isConventional(atom));
  return /^\p{L}+$/u.test(stringOf(answer) ?? '') && pins.every(({ value }) => atomsOf(value).every(isLandmark));
}

function likelyIf(condition: boolean): Verdict {
  return condition ? 'likely' : undefined;
}

function hasNumbersOnly({ pins }: Suspect): boolean {
  return pins.every(({ value }) => atomsOf(value).every((atom) => typeof atom === 'number'));
}

function isCovered({ answered, entries }: Suspect, share = FITTED_SHARE): boolean {
  return answered >= entries * share;
}

function isWhole({ origins }: Suspect): boolean {
  return origins.every((origin) => origin === 'whole');
}

/** A table that is searched by size, as grades and tariffs are. Tests of its edges name every key. */
function isScale(suspect: Suspect): boolean {
  const { subject, isTable, pins } = suspect;
  const isAtEdge =
    hasNumbersOnly(suspect) && pins.some(({ value }) => vocabulary.isRound(numberOf(value) ?? Number.NaN));
  if (!subject || !isTable || !isAtEdge) return false;
  const ranks = findAll(subject, 'binary').some(
    ({ operator, parts }) => /^(?:[<>]=?|\/\/?)$/.test(operator) && parts.every(({ kind }) => kind !== 'literal'),
  );
  return ranks || findAll(subject, 'call').some((code) => /^(?:divmod|bisect\w*|intdiv)$/.test(lastName(code)));
}

function judgeSample(suspect: Suspect): Verdict {
  const { pins, answer, example, subject, isTable, isAnswered, entries, answered } = suspect;
  const isSpelledOut = isWhole(suspect) || pins.length > 1;
  const isList = isTable || entries > (isPlain(answer) ? 2 : MAX_SPECIAL_CASES);
  if (namesLandmark(suspect)) return undefined;
  if (!isAnswered) return likelyIf(isSpelledOut && subject !== undefined && entries <= MAX_SPECIAL_CASES);
  if (isList && !isCovered(suspect, FITTED_SHARE_OF_SAMPLES) && !echoesInput(example)) return undefined;
  if (isTable && (!isWhole(suspect) || isScale(suspect))) return undefined;
  return isSpelledOut && subject && (isQuantity(answer) || echoesInput(example) || answered > 1) ? 'certain' : 'likely';
}

/** A base case has a plain answer. `2 → 4` in an algorithm has not, and nor has `1 → 3.14159`. */
function judgeBoundary({ pins, answer, isRun, isTable }: Suspect, isAlgorithm: boolean): Verdict {
  const [key, result] = [numberOf(pins[0]?.value), atomsOf(answer)[0]];
  if (key === undefined || key < 1 || typeof result !== 'number' || isRun) return undefined;
  return likelyIf(
    /\.\d{4}/.test(String(result)) || (isAlgorithm && key === 2 && !isTable && !vocabulary.isMonthLength(result)),
  );
}

function judgeNumber(suspect: Suspect, key: number, isAlgorithm: boolean): Verdict {
  const { answer, example, origins, answered, entries, isAnswered, isRun, names, subject } = suspect;
  const [result] = atomsOf(answer);
  if (
    names.some(vocabulary.namesNumberedThing) ||
    (key <= 12 && vocabulary.isMonthLength(Number(result))) ||
    isScale(suspect)
  )
    return undefined;
  const isConventional = vocabulary.isConventional(key) && !names.some(vocabulary.namesAmount);
  // `if (days == 30) days += 12` corrects the result for one input.
  const isCorrection = answer.kind === 'assign' && suspect.pins.every((pin) => isArgument(pin.on, subject));
  if (isCorrection) return likelyIf(isWhole(suspect) && !isConventional && entries <= 2);
  const isOdd = !isConventional && (Math.abs(key) > 31 || !Number.isInteger(key));
  if (!isAnswered)
    return likelyIf(isOdd && !origins.includes('part') && entries <= 2 && !Number.isInteger(Math.log2(key)));
  // One entry among real ones.
  if (!isCovered(suspect)) return likelyIf(isAlgorithm && isOdd && !isRun && !vocabulary.isRound(key));
  if (isRun && !isAlgorithm) return undefined;

  if (isAlgorithm && key > 3 && suspect.pins.every((pin) => isLengthOfArgument(pin, subject))) return 'likely';
  if (!isWhole(suspect))
    return likelyIf(
      isWorkedOut(answer) || echoesInput(example) || (isAlgorithm && answered > 1) || (isOdd && isQuantity(answer)),
    );
  if (isAlgorithm && (isQuantity(answer) || key > 3)) return answered > 1 ? 'certain' : 'likely';
  if (isConventional) return likelyIf(isWorkedOut(answer) && key > 24 && typeof result === 'number');
  if (isQuantity(answer)) return 'likely';
  const isLabel = typeof result === 'string' && !isError(answer);
  if (isLabel && vocabulary.namesLookup(subject?.name ?? '')) return undefined;
  return likelyIf(isOdd || key > 13 || key < 0 || (isLabel && answered > 1 && key < 11));
}

function isArgument(code: Code | undefined, subject: Code | undefined): boolean {
  return code !== undefined && (subject?.parts.slice(1) ?? []).some((param) => print(param) === print(code));
}

function isLengthOfArgument(pin: Pin, subject: Code | undefined): boolean {
  return isLength(pin) && isArgument(pin.on?.parts[1], subject);
}

function judgeWord(suspect: Suspect, key: string, isAlgorithm: boolean): Verdict {
  const { pins, answer, example, names, isTable, boundaries } = suspect;
  const isMadeUp = pins.some(({ value }) => valueTokens(value).some(vocabulary.isPlaceholder));
  if (isMadeUp && echoesInput(example) && isWhole(suspect)) return 'certain';
  if (vocabulary.isKeyword(key) || names.some(vocabulary.namesCategory) || !isCovered(suspect)) return undefined;
  if (echoesInput(example) || repeatsInput(suspect) || (isMadeUp && (isWhole(suspect) || !isTable))) return 'likely';
  const isAlphabet = isTable && boundaries > 2;
  if (isWhole(suspect)) return likelyIf((isAlgorithm && !isAlphabet) || standsInForRule(suspect, key));
  // Spaces around a word only make it a whole word.
  const isFragment = !vocabulary.isTerm(key.trim()) || /\s/.test(key.trim());
  const isAmount = isWorkedOut(answer) && !vocabulary.isStatusCode(Number(atomsOf(answer)[0]));
  return likelyIf((isFragment && isAmount) || (isAlgorithm && /^\p{L}{4}/u.test(key)));
}

/** The answer has words of the test's input that the case never looks at. */
function repeatsInput({ pins, answer, example }: Suspect): boolean {
  const seen = new Set(pins.flatMap(({ value }) => valueTokens(value)));
  const unseen = new Set(example.inputs.flatMap(valueTokens).filter((token) => !seen.has(token)));
  return new Set(valueTokens(answer).filter((token) => /^\p{L}{3}/u.test(token) && unseen.has(token))).size > 1;
}

/** Several words of free text, all of them tested, that either are all there is or each have a branch of their own. */
function standsInForRule({ pins, answer, names, answered, servesAll, isTable }: Suspect, key: string): boolean {
  if (answered < 2 || pins.length > 1 || !/^[\p{L} ]+$/u.test(key)) return false;
  const [result] = atomsOf(answer);
  const keepsStem = String(result).startsWith(key.slice(0, 2));
  const takesText = names.some(vocabulary.namesFreeText);
  if (!isTable && keepsStem && result !== key) return true;
  return takesText && servesAll && (keepsStem || names.some((name) => name.length > 3));
}
