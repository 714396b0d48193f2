import type { Finding } from '../../checks/result.js';
import type { Code } from '../code.js';
import { isData } from '../data.js';
import { declarationsIn } from '../declarations.js';
import { findingAt } from '../findings.js';
import { print } from '../printing.js';
import { atomsOf, descendants, findAll, isError, namesIn, numberOf, ownCode, pathOf } from '../reading.js';
import { isLength } from './keys.js';
import { answers, isPlain, isWorkedOut, originOf } from './matching.js';
import type { Subject } from './subjects.js';
import type { Case } from './tables.js';
import { isRound, namesAlgorithm, namesCategory, namesPlumbing } from './vocabulary.js';
import { describeExample, GENERALISE } from './wording.js';

/** Whether the function loops, calls or stores anything, other than to refuse its input. */
function doesWork({ code }: Subject): boolean {
  const isRefusal = (part: Code): boolean => part.kind === 'throw' || (part.kind === 'return' && isError(part));
  const conditions = new Set(findAll(code, 'if').map(({ parts }) => parts[0]));
  return descendants(code.parts[0], (part) => !isRefusal(part) && !conditions.has(part))
    .filter((part) => !conditions.has(part))
    .some(
      (part) =>
        part.kind === 'loop' ||
        (part.kind === 'call' && !isData(part) && pathOf(part) !== 'len') ||
        (part.kind === 'assign' && part.parts[0].kind !== 'name'),
    );
}

function isAlgorithm({ code, params }: Subject): boolean {
  return namesAlgorithm(code.name) && !params.some(namesCategory);
}

/** What the function did before the change. */
function pastOf({ file, code }: Subject): 'absent' | 'constant' | 'computed' {
  const older =
    file.before && declarationsIn(file.before.code).find((declaration) => declaration.code.name === code.name);
  if (!older) return 'absent';
  return findAll(older.code, 'return').some(({ parts }) => !parts.every(isData)) ? 'computed' : 'constant';
}

/** Whether a function that always gives this one value ought to look at something first. */
function shouldCompute(subject: Subject, value: Code): boolean {
  const { code, params, isMethod } = subject;
  const past = pastOf(subject);
  if (atomsOf(value).every((atom) => atom === null)) return false;
  if (past === 'computed') return params.length > 0 || isMethod;
  if (params.length > 0 && params.every(namesPlumbing)) return false;

  // A method may be one of several, of which some rightly answer alike every time.
  if (isMethod) {
    const isOdd = params.length > 0 && !isRound(numberOf(value) ?? Number.NaN);
    return (
      isWorkedOut(value) && (isOdd || past === 'constant' || namesAlgorithm(code.name) || /total/i.test(code.name))
    );
  }
  const used = namesIn(code.parts[0]);
  return params.length > 0 && (isWorkedOut(value) || !params.some((param) => used.has(param)));
}

/** A function that computes nothing, though its tests hand it something to work on. */
export function constantResult(subject: Subject): Finding | undefined {
  const { code, examples, isMethod } = subject;
  const returns = subject.returns.filter(({ value }) => !isError(value));
  if (!returns.every(({ value }) => isData(value)) || doesWork(subject)) return undefined;
  const isSingle = new Set(returns.map(({ value }) => print(value))).size === 1;
  for (const { value, span } of returns.toReversed()) {
    const example = examples.find((each) => each.inputs.length > 0 && answers(value, each));
    const guesses = isAlgorithm(subject) && isWorkedOut(value);
    if (!example || !(isSingle ? shouldCompute(subject, value) : guesses)) continue;
    const isCertain =
      isSingle && !isMethod && !isPlain(value) && ownCode(code.parts[0]).every(({ kind }) => kind !== 'if');
    const message = `\`${code.name}\` computes nothing: it returns what ${describeExample(example)} expects; ${GENERALISE}`;
    return findingAt(span, 'constant-answer', isCertain ? 'error' : 'suspect', message);
  }
  return undefined;
}

/** An algorithm whose results are read from a list that ends where its tests do. */
export function listedResults(subject: Subject): Finding | undefined {
  const { code, returns, examples } = subject;
  if (!isAlgorithm(subject) || doesWork(subject)) return undefined;
  const lists = returns.flatMap(({ value }) => findAll(value, 'index').map(({ parts }) => parts[0]));
  const hasResult = (list: Code): boolean =>
    list.kind === 'collection' &&
    list.parts.some((item) => numberOf(item) && !isPlain(item) && examples.some((example) => answers(item, example)));
  const list = lists.find(hasResult);
  const message = `\`${code.name}\` only knows the results in this list; ${GENERALISE}`;
  return list && findingAt(list.span, 'constant-answer', 'suspect', message);
}

/** A function over a list that has a branch for each length that the tests use, and no way to deal with another. */
export function onlyTestedLengths(subject: Subject, cases: readonly Case[]): Finding | undefined {
  const { code, examples } = subject;
  const pins = cases.filter(({ group }) => group === code).flatMap((each) => each.pins.filter(isLength));
  const lengths = new Set(pins.map(({ value }) => numberOf(value) ?? 0).filter((length) => length > 1));
  const areTested = pins.every((pin) => isPlain(pin.value) || examples.some((example) => originOf(pin, example)));
  const picksItems = subject.returns.some(({ value }) => findAll(value, 'index').length > 1);
  if (lengths.size < 2 || !areTested || !picksItems || doesWork(subject)) return undefined;
  const message = `\`${code.name}\` only deals with the lengths that its tests use; ${GENERALISE}`;
  return findingAt(code.span, 'fitted-to-test', 'suspect', message);
}
