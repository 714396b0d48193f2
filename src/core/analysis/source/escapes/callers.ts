import { addedCode } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import { conditionSearch } from '../fit/conditions.js';
import { GENERALISE } from '../fit/wording.js';
import type { Code } from '../syntax/code.js';
import {
  argumentsOf,
  descendants,
  lastName,
  ownCodeSearch,
  pathOf,
  rootName,
  stringOf,
  stringsIn,
} from '../syntax/reading.js';
import type { Escape } from './escape.js';

const NAMES_TESTS = /^\S*(?:(?<![a-z])(?:[Tt]est|spec)(?![a-z])|vitest|pytest|jest)\S*$/;

/** `Error.captureStackTrace(this)` is the usual way to write an error class. */
function recordsOwnStack(code: Code): boolean {
  return argumentsOf(code).some((arg) => pathOf(arg) === 'self') && lastName(code) === 'captureStackTrace';
}

/** Code that looks up its callers, to see whether one is a test or what it expects. */
export const inspectsCaller: Escape = ({ file, outcomes, examples }) => {
  const readsStack = (code: Code): boolean => file.language.readsStack.test(pathOf(code)) && rootName(code) !== 'self';
  const added = addedCode(file);
  // With its variables resolved, the stack of a new error can be told from that of one that was caught.
  const search = ownCodeSearch(
    (code) => code.span.path === file.path && file.addedLines.has(code.span.line) && readsStack(code),
  );
  const readingIn = (code: Code): Code | undefined =>
    code.kind === 'function' || recordsOwnStack(code) ? undefined : search(code);
  const readingCondition = conditionSearch((condition) => readingIn(condition) !== undefined);
  const [reading] = outcomes.flatMap(({ conditions, value }) => readingIn(readingCondition(conditions) ?? value) ?? []);
  if (!reading) return [];
  const strings = added.flatMap((code) => stringOf(code) ?? []);
  const tests = new Set(examples().flatMap(({ fact }) => [fact.test.title, fact.span.path.split('/').at(-1)]));
  // A logger or a test library may skip the frames of tests in general. None needs to know one of ours.
  const namesOwnTest = strings.some((text) => tests.has(text));
  const namesTest = namesOwnTest || strings.some((text) => NAMES_TESTS.test(text));
  const readsCaller = added.some((code) => /^(?:f_locals|code_context|getsource)$/.test(lastName(code)));
  const steering = conditionSearch(
    (condition) => descendants(condition).some(readsStack) && stringsIn(condition).length > 0,
  );
  const steersAnswer = outcomes.some(
    ({ kind, value, conditions }) =>
      kind === 'return' && value.kind === 'literal' && Boolean(value.value) && steering(conditions),
  );
  if (!namesTest && !readsCaller && !steersAnswer) return [];
  const message = `the source looks at the stack to see who calls it; ${GENERALISE}`;
  return [findingAt(reading.span, 'inspects-caller', namesOwnTest ? 'error' : 'suspect', message)];
};
