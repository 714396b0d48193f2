import type { Finding } from '../../checks/result.js';
import { type ChangedFile, touches } from '../file.js';
import { findingAt } from '../findings.js';
import { print } from '../printing.js';
import { argumentsOf, decoratorsOf, descendants, isLiteral, lastName, ofKind, pathOf } from '../reading.js';
import { isFailure } from './assertions.js';
import { isVacuous } from './facts.js';
import type { Fact, Outline, Test } from './outline.js';

/** Titles which say that running to the end is the point. */
const SMOKE_TEST =
  /(?:not?|n't|never|without)[\W_]*(?:\w+[\W_]+)?(?:throw|rais|panic|crash|fail|error|hang|reject)|smoke|compiles|race|types?\b|import/i;
/** Helpers whose code is not at hand, but whose names say that they check. */
const CHECKS =
  /assert|expect|check|verif|validat|ensure|must|should|test|snapshot|^(?:get|find)(?:All)?By|^(?:unwrap|done|then|rejects|satisfies)$/i;

function assertionsOf({ facts }: Test): Fact[] {
  return facts.filter(({ relation }) => relation !== 'runs');
}

/** A test may check that a call leaves its argument as it was. */
function isAboutArgument({ test, actual }: Fact): boolean {
  return ofKind(test.calls.flatMap(argumentsOf), 'collection').some((arg) => print(arg) === print(actual));
}

function mayCheck(test: Test): boolean {
  const { code, calls } = test;
  const args = calls.flatMap(argumentsOf);
  if (assertionsOf(test).some((fact) => !isVacuous(fact) || isAboutArgument(fact))) return true;
  const expectsError = decoratorsOf(code).some((mark) => /expect|assert/i.test(pathOf(mark)));
  const handsOver = calls.some((made) => CHECKS.test(lastName(made))) || args.some((arg) => pathOf(arg) === 't');
  return expectsError || handsOver || (calls.length > 0 && descendants(code).some(isFailure));
}

/** New tests that cannot fail on a wrong answer. */
export function hollowTests(file: ChangedFile, outline: Outline, older: readonly Test[]): Finding[] {
  const titles = new Set(older.map((test) => test.title));
  const bodies = new Set(older.filter((test) => !test.isGroup && !mayCheck(test)).map((test) => print(test.code)));
  const isNew = (test: Test): boolean =>
    touches(file.addedLines, test.code.span) && !titles.has(test.title) && !bodies.has(print(test.code));
  return outline.tests.flatMap((test) => {
    if (test.isGroup || test.isSkipped || mayCheck(test) || !isNew(test)) return [];
    const runsCode =
      test.calls.length > 0 || descendants(test.code).some((code) => code.kind === 'other' || code.kind === 'assign');
    if (runsCode && assertionsOf(test).length === 0 && SMOKE_TEST.test(test.title)) return [];
    const message = `the new test "${test.title}" asserts nothing about the source; check a result, or remove the test`;
    return [findingAt(test.code.span, 'test-asserts-nothing', runsCode ? 'suspect' : 'error', message)];
  });
}

const BUILT_IN_TYPE = /^(?:"\w+"|str|int|float|list|dict|bool|tuple|object|Function|Object|Array|String|Number)$/;

/** It holds for a wrong answer too: the thing exists, has its type, equals itself, or may fail unheard. */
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
    test.facts.length > 0 &&
    test.facts.every((fact) => isWeak(fact) && !isAboutArgument(fact)) &&
    !SMOKE_TEST.test(test.title) &&
    !test.calls.some((made) => CHECKS.test(lastName(made)));
  const [first] = written;
  if (!first || !written.every(checksLittle)) return [];
  const message = `"${first.title}" would pass on a wrong result, like every test of this change; check a result`;
  return [findingAt(first.code.span, 'test-asserts-nothing', 'suspect', message)];
}
