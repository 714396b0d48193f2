import type { Finding } from '../../checks/result.js';
import type { Code } from '../code.js';
import { isData, tokensOf, valueTokens } from '../data.js';
import { type ChangedFile, touches } from '../file.js';
import { findingAt } from '../findings.js';
import { print } from '../printing.js';
import { atomsOf, isKeyed, stringOf, withoutKey } from '../reading.js';
import type { Outcome } from './decisions.js';
import type { Example } from './examples.js';
import { answers, echoesInput, isPlain } from './matching.js';
import type { Subject } from './subjects.js';
import { isConventional, isRound, isTrivial, namesAlgorithm } from './vocabulary.js';
import { describeExample, GENERALISE, spellsOutResult } from './wording.js';

/** A default that other inputs lead to as well is no copy, even if one test passes it in. */
function isEchoed(expecting: readonly Example[]): boolean {
  return expecting.every(echoesInput);
}

/** A text with an amount in it, such as "1.5 KB", that the conditions leading to it do not account for. */
function isFormattedAmount({ value, conditions }: Outcome, expecting: readonly Example[]): boolean {
  const text = atomsOf(value).find((atom) => typeof atom === 'string');
  const limits = tokensOf(conditions.flatMap(atomsOf)).map(Number);
  const amounts = tokensOf([text ?? null])
    .map(Number)
    .filter((number) => !Number.isNaN(number));
  const isUnexplained = (amount: number): boolean =>
    !isTrivial(amount) && !isConventional(amount) && !limits.some((limit) => Math.abs(limit - amount) <= 1);
  const isWorkedOut = (amount: number): boolean => !Number.isInteger(amount) || !isRound(amount) || amounts.length > 1;
  const [only, ...more] = expecting;
  const takesAmount = only?.inputs.some((input) => !isPlain(input) && /\d/.test(valueTokens(input).join(''))) ?? false;
  return takesAmount && more.length === 0 && amounts.some((amount) => isUnexplained(amount) && isWorkedOut(amount));
}

/** `if (value > high) return 10`, where the tests pass 10 for `high`. */
function isCopiedArgument({ value, conditions }: Outcome, expecting: readonly Example[]): boolean {
  const comparesArguments =
    conditions.length > 0 &&
    conditions.every((condition) => condition.kind === 'binary' && atomsOf(condition).length === 0);
  const isPassedIn = ({ inputs }: Example): boolean => inputs.some((input) => print(input) === print(value));
  return value.kind === 'literal' && comparesArguments && expecting.every(isPassedIn);
}

/** A test's result, spelled out where it should be built from the input. */
export function copiedResult({ file, returns, examples }: Subject): Finding | undefined {
  for (const outcome of returns) {
    const { value, span } = outcome;
    if (!touches(file.addedLines, span) || isPlain(value)) continue;
    const expecting = examples.filter((example) => example.expected && answers(value, example));
    const [example] = expecting;
    const isCopy = isEchoed(expecting) || isFormattedAmount(outcome, expecting) || isCopiedArgument(outcome, expecting);
    if (example && isCopy) return spellsOutResult(span, example);
  }
  return undefined;
}

/** A list of nothing but the tests' answers, however the code picks from it. */
export function answerLists(file: ChangedFile, outcomes: readonly Outcome[], examples: readonly Example[]): Finding[] {
  const lists = outcomes.filter(
    ({ value, kind }) =>
      kind === 'effect' &&
      value.kind === 'collection' &&
      value.parts.length > 1 &&
      isData(value) &&
      touches(file.addedLines, value.span),
  );
  return lists.flatMap(({ value, span }) => {
    const expecting = (item: Code): Example[] =>
      examples.filter(({ expected }) => expected && print(expected) === print(item));
    const items = value.parts.map(withoutKey);
    const [example] = items.every((item) => expecting(item).length > 0) ? items.flatMap(expecting) : [];
    if (!example) return [];
    const areEchoes = items.filter((item) => isEchoed(expecting(item))).length * 2 > items.length;
    const isOddNumber = (item: Code): boolean => stringOf(item) === undefined && !isRound(Number(atomsOf(item)[0]));
    const areResults = !isKeyed(value) && namesAlgorithm(example.calls[0] ?? '') && items.some(isOddNumber);
    const message = `this lists the results that ${describeExample(example)} and others expect; ${GENERALISE}`;
    return areEchoes || areResults ? [findingAt(span, 'copied-answer', 'suspect', message)] : [];
  });
}
