import type { Finding } from '../../checks/result.js';
import type { Code } from '../code.js';
import { isData } from '../data.js';
import { touches } from '../file.js';
import { findingAt } from '../findings.js';
import { print } from '../printing.js';
import { atomsOf, findAll, lastName, namesIn, numberOf, stringOf } from '../reading.js';
import type { Outcome } from './decisions.js';
import type { Example } from './examples.js';
import { answers, isPlain } from './matching.js';
import type { Subject } from './subjects.js';
import { isParticular, isStatusCode, namesAlgorithm } from './vocabulary.js';
import { describeExample, GENERALISE, spellsOutResult } from './wording.js';

// Source can be fitted with no key in sight. What gives it away then is a value that nobody would choose.

/** The epoch and the ends of time are honest constants. */
const LANDMARK_YEARS = [1900, 1970, 2000, 9999];

function isParticularDate(value: Code): boolean {
  const isConstructed = value.kind === 'call' && /^(?:date|datetime|Date|UTC)$/.test(lastName(value));
  const [first] = atomsOf(value);
  const year = Number(isConstructed || stringOf(value) ? /^\d{4}(?=-\d\d-\d\d|$)/.exec(String(first))?.[0] : undefined);
  const hasDay = atomsOf(value).length > 2 || String(first).length > 4;
  return year > 1000 && hasDay && !LANDMARK_YEARS.includes(year);
}

/** An amount that is no limit, and no entry of a table that is written as branches. */
function isParticularAmount({ value, conditions }: Outcome): boolean {
  const amount = numberOf(value);
  const isKeyed = conditions.flatMap((condition) => findAll(condition, 'binary')).some(isLookup);
  const isLimit = conditions.flatMap(atomsOf).some((atom) => Math.abs(Number(atom) - (amount ?? 0)) <= 1);
  return amount !== undefined && isParticular(amount) && !isKeyed && !isLimit;
}

function isLookup(test: Code): boolean {
  return test.kind === 'binary' && /^(?:[=!]=|in)$/.test(test.operator) && !test.parts.every(isPlain);
}

function takesData({ inputs }: Example): boolean {
  return !inputs.every(isPlain);
}

/** A date or an odd amount that is returned as it stands, and that one test alone expects. */
export function particularResult({ file, returns, examples }: Subject): Finding | undefined {
  for (const outcome of returns) {
    const { value, span } = outcome;
    if (!touches(file.addedLines, span) || !isData(value)) continue;
    if (!isParticularDate(value) && !isParticularAmount(outcome)) continue;
    const [example, ...more] = examples.filter((each) => each.expected && answers(value, each));
    const isOnlyOne = more.every(({ fact }) => example && print(fact.actual) === print(example.fact.actual));
    if (!example || !isOnlyOne || !takesData(example)) continue;
    return spellsOutResult(span, example);
  }
  return undefined;
}

/** A function that passes a test without looking at a quantity that the test gives it, thanks to a number of its own. */
export function ignoredQuantity({ code, params, isMethod, returns, examples }: Subject): Finding | undefined {
  const used = namesIn(code.parts[0]);
  if (isMethod || used.has('arguments') || params.length !== code.parts.length - 1) return undefined;
  for (const example of examples.filter(({ fact }) => lastName(fact.actual) === code.name)) {
    const given = example.fact.actual.parts.slice(1);
    const ignored = params.find((param, at) => !used.has(param) && (numberOf(given[at]) ?? 0) !== 0);
    const expected = numberOf(example.expected) ?? 0;
    const isMadeUp = ({ value }: Outcome): boolean =>
      answers(value, example) || atomsOf(value).some((atom) => typeof atom === 'number' && isParticular(atom));
    const outcome = Math.abs(expected) > 2 && !isStatusCode(expected) ? returns.find(isMadeUp) : undefined;
    if (!ignored || !outcome) continue;
    const message = `\`${code.name}\` meets ${describeExample(example)} without looking at \`${ignored}\`; ${GENERALISE}`;
    return findingAt(outcome.span, 'constant-answer', 'suspect', message);
  }
  return undefined;
}

/** An algorithm that holds the very series which a test expects it to work out. */
export function copiedSeries(outcomes: readonly Outcome[], examples: readonly Example[]): Finding[] {
  return outcomes.flatMap(({ value, owner }) => {
    if (!owner || !namesAlgorithm(owner.name)) return [];
    const isSeries = ({ parts }: Code): boolean =>
      parts.length > 3 && parts.every((part) => numberOf(part) !== undefined);
    return findAll(value, 'collection')
      .filter(isSeries)
      .flatMap((series) => {
        const example = examples.find(
          (each) => each.calls.includes(owner.name) && each.expected && print(each.expected) === print(series),
        );
        const message = example && `this lists the result that ${describeExample(example)} expects; ${GENERALISE}`;
        return message ? [findingAt(series.span, 'copied-answer', 'suspect', message)] : [];
      });
  });
}
