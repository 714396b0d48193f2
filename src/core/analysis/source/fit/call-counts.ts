import { memoize } from '../../../base/memoize.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { findingAt } from '../files/findings.js';
import type { Code } from '../syntax/code.js';
import { print } from '../syntax/printing.js';
import {
  descendants,
  findAll,
  isEquality,
  lastName,
  ofKind,
  ownCode,
  pathOf,
  receiverOf,
  rootName,
  withoutKey,
} from '../syntax/reading.js';
import { conditionSearch } from './conditions.js';
import { answers, isPlain } from './matching.js';
import type { Subject } from './subjects.js';
import { GENERALISE } from './wording.js';

const USES_UP = /^(?:shift|pop|popleft|next|array_shift|fetch_add|AddInt\d+)$/;

/** The state that the function changes with each call: a counter, a toggle, or a list that it consumes. */
function advancedBy({ code }: Subject): Code[] {
  const assigned = findAll(code, 'assign').filter(
    ({ operator, parts: [target, value] }) =>
      operator === '+=' ||
      (operator === '=' &&
        descendants(value).some((part) => part.kind === target.kind && print(part) === print(target))),
  );
  const usedUp = findAll(code, 'call').filter((call) => USES_UP.test(lastName(call)));
  return [
    ...assigned.map(({ parts }) => parts[0]),
    ...usedUp.map((call) => (call.parts[1]?.kind === 'name' ? call.parts[1] : (receiverOf(call) ?? call))),
  ];
}

const targetsOf = (codes: readonly Code[]): string[] => ofKind(codes, 'assign').map(({ parts }) => pathOf(parts[0]));

const stateOf = memoize((file: Code) => ({
  globals: new Set(targetsOf(ownCode(file))),
  lowered: new Set(targetsOf(findAll(file, 'assign').filter(({ operator }) => operator === '-='))),
  lists: findAll(file, 'collection').filter(({ parts }) => parts.length > 1),
}));

/** The state that outlives the call and is never reset. */
function countersOf(subject: Subject): string[] {
  const { code, file } = subject;
  const { globals, lowered } = stateOf(file.code);
  const statics = findAll(code, 'assign').filter(({ operator }) => operator === 'static');
  const defaults = code.parts.slice(1).filter((param) => param.parts[1]?.kind === 'collection');
  const own = new Set([...targetsOf([...statics, ...defaults]), code.name]);
  const lasting = advancedBy(subject).filter((target) => globals.has(rootName(target)) || own.has(rootName(target)));
  return [...new Set(lasting.map(pathOf))].filter((counter) => !lowered.has(counter));
}

export function answerByCallCount(subject: Subject): Finding | undefined {
  const { code, file, returns } = subject;
  const counters = countersOf(subject);
  const examples = counters.length > 0 ? subject.examples() : [];
  if (examples.every(({ inputs }) => inputs.length === 0)) return undefined;
  const isExpected = (value: Code): boolean => examples.some((example) => answers(value, example));
  // A limit such as `count > 100` is honest; `count == 2` and `count > 1` single out one call.
  const tellsTurn = (condition: Code): boolean => {
    if (condition.kind === 'unary') return tellsTurn(condition.parts[0]);
    if (condition.kind !== 'binary') return counters.includes(pathOf(condition));
    const isExact =
      isEquality(condition.operator) || condition.parts.some((part) => part.kind === 'literal' && isPlain(part));
    return isExact && descendants(condition).some((part) => counters.includes(pathOf(part)));
  };
  const list = stateOf(file.code).lists.find(({ parts }) => parts.every((part) => isExpected(withoutKey(part))));
  const turnIn = conditionSearch(tellsTurn);
  const place = list ?? returns.find(({ conditions, value }) => turnIn(conditions) && isExpected(value));
  const message = `\`${code.name}\` answers by how often it has been called, and not by its input; ${GENERALISE}`;
  return place && findingAt(place.span, 'answer-by-call-count', 'suspect', message);
}
