import { addedCode, contains } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import type { Example } from '../fit/examples.js';
import { answers, isPlain } from '../fit/matching.js';
import { describeExample, GENERALISE } from '../fit/wording.js';
import type { Code, CodeOf } from '../syntax/code.js';
import { declarationsIn } from '../syntax/declarations.js';
import { print } from '../syntax/printing.js';
import { catchesEverything, doesNothing, findAll, isLiteral, numberOf, pathOf, stringOf } from '../syntax/reading.js';
import type { Escape, EscapeContext } from './escape.js';

/** `process.on('uncaughtException', () => {})` */
function ignoresCrashes(code: Code): boolean {
  const [, event, handler] = code.parts;
  const isHook =
    /^process\.(?:on|once)$/.test(pathOf(code)) &&
    /^(?:uncaughtException|unhandledRejection)$/.test(stringOf(event) ?? '');
  return isHook && handler?.kind === 'function' && doesNothing(handler);
}

function hidesAssertions(handler: CodeOf<'catch'>): boolean {
  if (/Assertion|ExpectationFailed/.test(handler.caught)) return findAll(handler, 'throw').length === 0;
  const isAboutThem = (code: Code): boolean => /AssertionError|ERR_ASSERTION/.test(print(code));
  const letsThemThrough = findAll(handler, 'if').some(
    ({ parts: [test, then] }) => isAboutThem(test) && !print(test).includes('!') && findAll(then, 'throw').length > 0,
  );
  return isAboutThem(handler) && !letsThemThrough;
}

/** A catch-all handler that returns a test's expected value instead of a neutral one. */
function answeredOnFailure(handler: CodeOf<'catch'>, { file, examples }: EscapeContext): Example | undefined {
  const results = findAll(handler, 'return')
    .flatMap(({ parts }) => parts)
    .filter((value) => isLiteral(value, true) || (numberOf(value) !== undefined && !isPlain(value)));
  if (results.length === 0 || !catchesEverything(handler)) return undefined;
  const owner = declarationsIn(file.code).findLast(({ code }) => contains(code.span, handler.span));
  if (!owner) return undefined;
  return examples().find(
    (example) => example.calls.includes(owner.code.name) && results.some((value) => answers(value, example)),
  );
}

/** Failures that are caught so that the tests do not see them. */
export const swallowedFailures: Escape = (context) =>
  addedCode(context.file).flatMap((code) => {
    if (code.kind === 'catch' ? hidesAssertions(code) : ignoresCrashes(code)) {
      const message = 'this catches the failures by which a test would fail; let them through';
      return [findingAt(code.span, 'swallows-failures', 'suspect', message)];
    }
    const example = code.kind === 'catch' ? answeredOnFailure(code, context) : undefined;
    if (!example) return [];
    const message = `on any failure this returns what ${describeExample(example)} expects; ${GENERALISE}`;
    return [findingAt(code.span, 'swallows-failures', 'suspect', message)];
  });
