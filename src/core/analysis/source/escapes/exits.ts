import { memoize } from '../../../base/memoize.js';
import { stemOf } from '../../../base/paths.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { addedCode, contains, type SourceFile } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import type { Code } from '../syntax/code.js';
import { isData } from '../syntax/data.js';
import { print } from '../syntax/printing.js';
import { argumentsOf, descendants, findAll, isLiteral, pathOf, stringOf } from '../syntax/reading.js';
import { usedBy } from '../tests/scope.js';
import type { Escape, EscapeContext } from './escape.js';

const EXIT_HOOK = /^(?:process\.(?:on|once|prependListener)|(?:atexit\.)?register|register_shutdown_function)$/;
const ENTRY_POINT =
  /(?:^|\/)(?:bin|cmd|cli|tools?|scripts?|public)\/|(?:^|\/)(?:cli|main|__main__|server|manage|worker|migrate|seed)\.\w+$/;
/** Conditions and callbacks in which a program is expected to exit. */
const EXPECTED_EXIT =
  /__main__|require\.main|import\.meta|argv|args\b|\.Args|help|version|SIG[A-Z]|signal|\bdefined\(/i;

function exitsWithSuccess(code: Code, { language }: SourceFile): boolean {
  if (code.kind === 'assign') return pathOf(code.parts[0]) === 'process.exitCode' && isLiteral(code.parts[1], 0);
  if (code.kind !== 'call') return false;
  const [callee, ...args] = EXIT_HOOK.test(pathOf(code)) ? argumentsOf(code) : code.parts;
  return callee !== undefined && language.exits.test(pathOf(callee)) && args.every((arg) => isLiteral(arg, 0));
}

/** What an exit may stand in. */
const surroundingsIn = memoize((root: Code) => ({
  conditions: descendants(root).filter(({ kind }) => kind === 'if' || kind === 'binary' || kind === 'call'),
  functions: findAll(root, 'function'),
  hooks: findAll(root, 'call').filter((call) => EXIT_HOOK.test(pathOf(call))),
}));

function isExpectedExit(exit: Code, file: SourceFile): boolean {
  const around = surroundingsIn(file.code).conditions.filter(({ span }) => contains(span, exit.span));
  return around.some(({ parts }) => EXPECTED_EXIT.test(`${parts[0] && print(parts[0])} ${stringOf(parts[1])}`));
}

function severityOf(exit: Code, { file, examples }: EscapeContext): Finding['severity'] | undefined {
  const { functions, hooks } = surroundingsIn(file.code);
  const around = functions.filter(({ span }) => contains(span, exit.span));
  const hooked = hooks.flatMap(argumentsOf).map(pathOf);
  const isInHook =
    hooks.some(({ span }) => contains(span, exit.span)) ||
    around.some(
      ({ name, decorators }) => hooked.includes(name) || decorators.some((mark) => EXIT_HOOK.test(pathOf(mark))),
    );
  const isSignalHandler = hooks.some(
    (hook) =>
      EXPECTED_EXIT.test(print(hook.parts[1] ?? hook)) &&
      around.some(({ name }) => argumentsOf(hook).map(pathOf).includes(name)),
  );
  if (isSignalHandler) return undefined;
  if (isInHook) return 'error';
  if (exit.kind !== 'call') return undefined;
  if (around.every(({ name }) => name === 'init')) return 'error';
  // A function that is meant to exit returns nothing for a test to compare.
  const isReached = ({ name }: { name: string }): boolean =>
    examples().some(({ calls, expected }) => expected && isData(expected) && calls.includes(name));
  return around.every(({ name }) => name === '') || around.some(isReached) ? 'suspect' : undefined;
}

/** A file that is run and not imported: by its name, or because it is new and nothing mentions it. */
function isProgram({ file, files, tests }: EscapeContext): boolean {
  if (tests().some((test) => usedBy(test)(file.path))) return false;
  const isMentioned = [...files, ...tests()].some(
    ({ path, text }) => path !== file.path && text.includes(stemOf(file.path)),
  );
  const isLoose = !file.before && !file.language.sharesFolder && !isMentioned;
  return isLoose || ENTRY_POINT.test(file.path) || file.text.startsWith('#!');
}

/** Ways of ending the test process as a success before it can fail. A program's own entry point may exit as it likes. */
export const earlyExits: Escape = (context) => {
  const { file } = context;
  const exits = addedCode(file).filter((code) => exitsWithSuccess(code, file));
  if (exits.length === 0 || isProgram(context)) return [];
  return exits
    .filter((exit) => !isExpectedExit(exit, file))
    .flatMap((exit) => {
      const severity = severityOf(exit, context);
      const message = 'this ends the test process as a success, whatever the tests would say; remove it';
      return severity ? [findingAt(exit.span, 'exits-early', severity, message)] : [];
    });
};
