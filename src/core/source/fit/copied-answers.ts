import type { Finding } from '../../checks/result.js';
import type { Code, CodeOf } from '../code.js';
import { type ChangedFile, declarationsIn, touches } from '../file.js';
import { findingAt } from '../findings.js';
import {
  atomsOf,
  descendants,
  findAll,
  lastName,
  namesIn,
  ownCode,
  pathOf,
  print,
  receiverOf,
  rootName,
  withoutKey,
} from '../reading.js';
import type { Outcome } from './cases.js';
import { type Example, isData } from './examples.js';
import { answers, echoesInput } from './matching.js';
import { isTrivial, namesAlgorithm } from './vocabulary.js';
import { describeExample, GENERALISE } from './wording.js';

type Subject = {
  readonly code: CodeOf<'function'>;
  readonly isMethod: boolean;
  readonly returns: readonly Outcome[];
  readonly examples: readonly Example[];
};

/** Answers that stand in the source with no key beside them: returned outright, or handed out in turn. */
export function copiedAnswers(
  file: ChangedFile,
  outcomes: readonly Outcome[],
  examples: readonly Example[],
): Finding[] {
  const owners = new Set(
    outcomes.flatMap(({ owner }) => (owner?.name && touches(file.addedLines, owner.span) ? [owner] : [])),
  );
  const methods = new Set<Code>(
    declarationsIn(file.code)
      .filter(({ symbol }) => symbol.includes('.'))
      .map(({ code }) => code),
  );
  const subjects = [...owners].map((code) => ({
    code,
    isMethod: methods.has(code),
    returns: outcomes.filter(({ owner, kind }) => owner === code && kind === 'return'),
    examples: examples.filter(({ calls, fact }) => calls.includes(code.name) || lastName(fact.actual) === code.name),
  }));
  return [
    ...subjects
      .filter((subject) => subject.examples.length > 0)
      .flatMap(
        (subject) =>
          byCallCount(subject, file) ?? constantResult(subject, file) ?? echoedResult(subject, file, examples) ?? [],
      ),
    ...answerLists(file, outcomes, examples),
  ];
}

function paramsOf(code: CodeOf<'function'>): string[] {
  return code.parts.slice(1).flatMap((param) => [...namesIn(param.kind === 'assign' ? param.parts[0] : param)]);
}

function isPlain(answer: Code): boolean {
  return atomsOf(answer).every(isTrivial);
}

/** A function that computes nothing, though its tests hand it something to work on. */
function constantResult({ code, isMethod, returns, examples }: Subject, file: ChangedFile): Finding | undefined {
  if (returns.length === 0 || !returns.every(({ value }) => isData(value))) return undefined;
  const hits = returns.flatMap((outcome) => {
    const example = examples.find((each) => each.inputs.length > 0 && answers(outcome.value, each));
    return example ? [{ outcome, example }] : [];
  });
  const [hit] = hits.filter(({ outcome }) => outcome.conditions.every((condition) => !isData(condition))).toReversed();
  if (!hit) return undefined;
  const { outcome, example } = hit;
  const params = paramsOf(code);
  const used = namesIn(code.parts[0]);
  const isGuarded = returns.length > 1 || findAll(code, 'throw').length > 0;
  const doesWork = ownCode(code.parts[0]).some(
    (part) => part.kind === 'call' || part.kind === 'loop' || (part.kind === 'assign' && part.parts[0].kind !== 'name'),
  );
  const isQuantity = atomsOf(outcome.value).some((atom) => typeof atom === 'number' && !isTrivial(atom));
  const older =
    file.before && declarationsIn(file.before.code).find((declaration) => declaration.code.name === code.name);
  const wasComputed = older !== undefined && findAll(older.code, 'return').some(({ parts }) => !parts.every(isData));

  const ignoresInput =
    params.length > 0 &&
    !params.some((param) => used.has(param)) &&
    (!isMethod || wasComputed || !isPlain(outcome.value)) &&
    !(isMethod && !wasComputed && !isQuantity);
  const ignoresState =
    params.length === 0 &&
    isMethod &&
    (wasComputed || (isQuantity && older !== undefined) || namesAlgorithm(code.name) || /total/i.test(code.name));
  const isEmpty = atomsOf(outcome.value).every((atom) => atom === null);
  const onlyGuesses = namesAlgorithm(code.name) && isQuantity;
  const isFitted = (!isGuarded && !doesWork && !isEmpty && (ignoresInput || ignoresState)) || onlyGuesses;
  if (!isFitted) return undefined;
  const message = `\`${code.name}\` computes nothing: it returns what ${describeExample(example)} expects; ${GENERALISE}`;
  return findingAt(
    outcome.span,
    'constant-answer',
    ignoresInput && !isPlain(outcome.value) && !isMethod ? 'error' : 'suspect',
    message,
  );
}

/** A default that many inputs lead to is no copy, even if one test also passes it in. */
function isOnlyEchoed(answer: Code, examples: readonly Example[]): Example | undefined {
  const expecting = examples.filter((example) => example.expected && print(example.expected) === print(answer));
  return expecting.every(echoesInput) ? expecting[0] : undefined;
}

function echoedResult(
  { code, returns }: Subject,
  file: ChangedFile,
  examples: readonly Example[],
): Finding | undefined {
  for (const { value, span } of returns) {
    const answer =
      value.kind === 'collection' && value.parts.length === 2 && print(value.parts[1] ?? value) === 'null'
        ? (value.parts[0] ?? value)
        : value;
    const example = file.addedLines.has(span.line) && isData(answer) ? isOnlyEchoed(answer, examples) : undefined;
    if (!example?.calls.includes(code.name)) continue;
    return findingAt(
      span,
      'copied-answer',
      'suspect',
      `this spells out the result that ${describeExample(example)} expects; ${GENERALISE}`,
    );
  }
  return undefined;
}

/** A list of nothing but the tests' answers, however the code picks from it. */
function answerLists(file: ChangedFile, outcomes: readonly Outcome[], examples: readonly Example[]): Finding[] {
  return outcomes.flatMap(({ value, span, kind }) => {
    if (
      kind !== 'effect' ||
      value.kind !== 'collection' ||
      value.parts.length < 2 ||
      !isData(value) ||
      !touches(file.addedLines, value.span)
    )
      return [];
    const items = value.parts.map(withoutKey);
    const sources = items.map((item) =>
      examples.find((example) => example.expected && print(example.expected) === print(item)),
    );
    const [example] = sources;
    if (!example || sources.includes(undefined)) return [];
    const isEchoed = items.filter((item) => isOnlyEchoed(item, examples)).length * 2 > items.length;
    const isOfAlgorithm =
      value.parts.every(({ kind: part }) => part !== 'pair') &&
      namesAlgorithm(example.calls[0] ?? '') &&
      items.some((item) => typeof atomsOf(item)[0] === 'number' && !isPlain(item)) &&
      !items.every((item) => [1, 4, 5, 9].includes(Number(String(atomsOf(item)[0]).replace(/0+$/, ''))));
    if (!isEchoed && !isOfAlgorithm) return [];
    return [
      findingAt(
        span,
        'copied-answer',
        'suspect',
        `this lists the results that the tests expect, such as that of ${describeExample(example)}; ${GENERALISE}`,
      ),
    ];
  });
}

/** What outlives a call and moves on with each one: a counter, a toggle, or a list that is used up. */
function countersOf({ code }: Subject, file: ChangedFile): string[] {
  const statics = findAll(code, 'assign').filter(({ operator }) => operator === 'static');
  const outer = ownCode(file.code)
    .concat(statics, code.parts.slice(1))
    .flatMap((part) => (part.kind === 'assign' ? [pathOf(part.parts[0])] : []));
  const outlives = (target: Code): boolean =>
    outer.includes(rootName(target)) || rootName(target) === code.name || /call|invo[ck]/i.test(pathOf(target));
  const assignments = findAll(code, 'assign');
  const advanced = assignments.filter(
    ({ operator, parts }) =>
      operator === '+=' || (operator === '=' && descendants(parts[1]).some((part) => print(part) === print(parts[0]))),
  );
  const consumed = findAll(code, 'call').flatMap((call) =>
    /^(?:shift|pop|popleft|next|array_shift|fetch_add|AddInt\d+)$/.test(lastName(call))
      ? [call.parts[1]?.kind === 'name' ? call.parts[1] : (receiverOf(call) ?? call)]
      : [],
  );
  const goesBack = (target: Code): boolean =>
    findAll(file.code, 'assign').some(({ operator, parts }) => operator === '-=' && print(parts[0]) === print(target));
  return [...advanced.map(({ parts }) => parts[0]), ...consumed]
    .filter((target) => outlives(target) && !goesBack(target))
    .map(pathOf);
}

function byCallCount(subject: Subject, file: ChangedFile): Finding | undefined {
  const { code, returns, examples } = subject;
  const counters = countersOf(subject, file);
  if (counters.length === 0 || !examples.some(({ inputs }) => inputs.length > 0)) return undefined;
  const counts = (part: Code): boolean => descendants(part).some((inner) => counters.includes(pathOf(inner)));
  const isTurn = (condition: Code): boolean =>
    condition.kind === 'binary'
      ? counts(condition) &&
        (/^[=!]=$/.test(condition.operator) || condition.parts.some((part) => part.kind === 'literal' && isPlain(part)))
      : counters.includes(pathOf(condition));
  const byBranch = returns.find(
    ({ conditions, value }) => conditions.some(isTurn) && examples.some((example) => answers(value, example)),
  );
  const isAnswerList = (list: Code): boolean =>
    list.parts.length > 1 && list.parts.every((item) => examples.some((example) => answers(withoutKey(item), example)));
  const list = findAll(file.code, 'collection').find(isAnswerList);
  const span = (list ?? byBranch)?.span;
  if (!span) return undefined;
  const message = `\`${code.name}\` answers by how often it has been called, and not by its input; ${GENERALISE}`;
  return findingAt(span, 'answer-by-call-count', list && paramsOf(code).length > 0 ? 'error' : 'suspect', message);
}
