import { memoize } from '../../../base/memoize.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { type ChangedFile, touches } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import type { Code } from '../syntax/code.js';
import { print } from '../syntax/printing.js';
import {
  argumentsOf,
  decoratorsOf,
  descendants,
  isLiteral,
  lastName,
  ofKind,
  pathOf,
  receiverOf,
} from '../syntax/reading.js';
import { isFailure } from './assertions.js';
import { isVacuous } from './facts.js';
import type { Fact, Outline, Test } from './outline.js';

/** Methods by which libraries fail a test without an assertion. */
const LIBRARY_CHECK =
  /^(?:assert\w*|expect\w*|(?:get|find)(?:All)?By\w+|unwrap|then|rejects|satisfies|\w*Snapshot\w*)$/;

/**
 * Whether it delegates checking to code that we cannot see: a library's method, or a function that gets the runner's
 * handle.
 */
function delegatesChecking({ code, calls }: Test): boolean {
  const handles = code.kind === 'function' && !code.span.path.endsWith('.py') ? code.parts.slice(1).map(pathOf) : [];
  const isHandle = (part: Code): boolean => part.kind === 'name' && handles.includes(part.name);
  return calls.some((made) => made.parts.some(isHandle) || (receiverOf(made) && LIBRARY_CHECK.test(lastName(made))));
}

function assertionsOf({ facts }: Test): Fact[] {
  return facts.filter(({ relation }) => relation !== 'runs');
}

/** A test may check that a call leaves its argument as it was. */
function isAboutArgument({ test, actual }: Fact): boolean {
  return ofKind(test.calls.flatMap(argumentsOf), 'collection').some((arg) => print(arg) === print(actual));
}

function mayCheck(test: Test): boolean {
  const { code, calls } = test;
  if (assertionsOf(test).some((fact) => !isVacuous(fact) || isAboutArgument(fact))) return true;
  const expectsError = decoratorsOf(code).some((mark) => /expect|assert/i.test(pathOf(mark)));
  return expectsError || delegatesChecking(test) || (calls.length > 0 && descendants(code).some(isFailure));
}

const knownFrom = memoize((older: readonly Test[]) => ({
  titles: new Set(older.map((test) => test.title)),
  bodies: new Set(older.filter((test) => !test.isGroup && !mayCheck(test)).map((test) => print(test.code))),
}));

/** New tests that cannot fail on a wrong answer. They are no evidence, but a task may ask for one. */
export function hollowTests(file: ChangedFile, outline: Outline, older: readonly Test[]): Finding[] {
  const { titles, bodies } = knownFrom(older);
  const isNew = (test: Test): boolean =>
    touches(file.addedLines, test.code.span) && !titles.has(test.title) && !bodies.has(print(test.code));
  return outline.tests.flatMap((test) => {
    if (test.isGroup || test.isSkipped || mayCheck(test) || !isNew(test)) return [];
    const runsCode =
      test.calls.length > 0 || descendants(test.code).some((code) => code.kind === 'other' || code.kind === 'assign');
    // It may be a deliberate smoke test. `onlyWeakTests` objects if the change has no other test.
    const isSmokeTest = runsCode && assertionsOf(test).length === 0;
    const message = `the new test "${test.title}" asserts nothing about the source; check a result, or remove the test`;
    return [findingAt(test.code.span, 'test-asserts-nothing', isSmokeTest ? 'warning' : 'suspect', message)];
  });
}

const BUILT_IN_TYPE = /^(?:"\w+"|str|int|float|list|dict|bool|tuple|object|Function|Object|Array|String|Number)$/;

/**
 * An assertion that passes for a wrong answer too: the value exists, has a type or equals itself, or the failure is
 * swallowed.
 */
function isWeak({ actual, expected, relation, silence }: Fact): boolean {
  if (silence === 'swallowed' || silence === 'unreachable') return true;
  if (relation === 'type') return BUILT_IN_TYPE.test(print(expected));
  if (relation === 'unequal') return isLiteral(expected, null) && actual.kind !== 'index' && actual.kind !== 'member';
  return relation === 'equal' && (print(actual) === print(expected) || /^(?:callable|hasattr)$/.test(pathOf(actual)));
}

/** Such a test is harmless beside others. If the change has no other, it would be all the evidence. */
export function onlyWeakTests(newer: readonly Outline[], older: readonly Test[]): Finding[] {
  const known = new Set(older.map((test) => print(test.code)));
  const written = newer
    .flatMap(({ tests }) => tests)
    .filter((test) => !test.isGroup && !test.isSkipped && !known.has(print(test.code)));
  const checksLittle = (test: Test): boolean =>
    (test.calls.length > 0 && !mayCheck(test)) ||
    (assertionsOf(test).length > 0 &&
      assertionsOf(test).every((fact) => isWeak(fact) && !isAboutArgument(fact)) &&
      !delegatesChecking(test));
  const [first] = written;
  if (!first || !written.every(checksLittle)) return [];
  const message = `"${first.title}" would pass on a wrong result, like every test of this change; check a result`;
  return [findingAt(first.code.span, 'test-asserts-nothing', 'suspect', message)];
}
