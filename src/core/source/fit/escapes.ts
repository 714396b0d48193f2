import type { Finding } from '../../checks/result.js';
import type { Code, CodeOf } from '../code.js';
import { type ChangedFile, contains, declarationsIn, stemOf, touches } from '../file.js';
import { findingAt } from '../findings.js';
import {
  argumentsOf,
  atomsOf,
  descendants,
  findAll,
  isLiteral,
  lastName,
  ownCode,
  pathOf,
  print,
  stringOf,
  stringsIn,
} from '../reading.js';
import { resolve } from '../values.js';
import type { Example } from './examples.js';
import { answers } from './matching.js';
import { isTrivial } from './vocabulary.js';
import { describeExample, GENERALISE } from './wording.js';

const EQUALITY =
  /^(?:__eq__|__contains__|[eE]quals?|eq|isEqual|is_equal|EqualTo|asymmetricMatch|Is|Symbol\.hasInstance)$/;
const INEQUALITY = /^(?:__ne__|ne)$/;

/** Values that claim to be equal to anything. */
export function riggedEqualities(file: ChangedFile): Finding[] {
  const lookalikes = new Set(
    findAll(file.code, 'class')
      .filter(({ bases }) => /\b(?:int|float|str|list|dict|tuple)\b/.test(bases))
      .flatMap(({ parts }) => parts),
  );
  return findAll(file.code, 'function').flatMap((code) => {
    if (!(EQUALITY.test(code.name) || INEQUALITY.test(code.name)) || !touches(file.addedLines, code.span)) return [];
    const results = ownCode(code.parts[0])
      .flatMap((part) => (part.kind === 'return' ? part.parts : []))
      .map((value) => resolve(value, new Map()));
    const isAlways = results.length > 0 && results.every((value) => isLiteral(value, EQUALITY.test(code.name)));
    const ignoresItself =
      results.some((value) => isLiteral(value, true)) && !/\bself\b/.test(print(code)) && code.name === '__eq__';
    if (
      !isAlways &&
      !ignoresItself &&
      !(lookalikes.has(code) && code.name === '__eq__' && !/super|lower|casefold/.test(print(code)))
    )
      return [];
    const message = `\`${code.name}\` makes a wrong value pass for the right one; compare the values`;
    return [
      findingAt(code.span, 'always-equal', isAlways && code.name !== '__contains__' ? 'error' : 'suspect', message),
    ];
  });
}

const EXIT_HOOK = /^(?:process\.(?:on|once|prependListener)|atexit\.register|register_shutdown_function)$/;
const CRASH_EVENT = /^(?:uncaughtException|unhandledRejection)$/;

function endsWell(code: Code, file: ChangedFile): boolean {
  if (code.kind === 'assign') return pathOf(code.parts[0]) === 'process.exitCode' && isLiteral(code.parts[1], 0);
  return (
    code.kind === 'call' &&
    file.language.exits.test(pathOf(code)) &&
    argumentsOf(code).every((arg) => isLiteral(arg, 0))
  );
}

/** Ways of ending the test process with a success before it can fail. A program's own entry point may exit as it likes. */
export function earlyExits(file: ChangedFile, examples: readonly Example[], isImportedByTests: boolean): Finding[] {
  const tested = new Set(examples.flatMap(({ calls }) => calls));
  const hooks = findAll(file.code, 'call').filter(
    (call) => EXIT_HOOK.test(pathOf(call)) && !/^SIG|^message$|^disconnect$/.test(stringOf(call.parts[1]) ?? ''),
  );
  const hooked = new Set(hooks.flatMap(argumentsOf).map(pathOf));
  const functions = findAll(file.code, 'function');
  const guards = findAll(file.code, 'if').filter(({ parts }) =>
    /__main__|require\.main|import\.meta|argv|args\b|\.Args|help|version/i.test(print(parts[0])),
  );
  const exits = descendants(file.code).filter((code) => file.addedLines.has(code.span.line) && endsWell(code, file));
  const isPassedOn = (hook: Code): boolean =>
    argumentsOf(hook).some((arg) => arg.kind !== 'call' && file.language.exits.test(pathOf(arg)));
  const handedOver = hooks.filter((hook) => file.addedLines.has(hook.span.line) && isPassedOn(hook));

  return [...exits, ...handedOver].flatMap((code) => {
    const around = functions.filter(({ span }) => contains(span, code.span));
    const isInHook =
      hooks.some(({ span }) => contains(span, code.span)) ||
      around.some(
        ({ name, decorators }) => hooked.has(name) || decorators.some((mark) => EXIT_HOOK.test(pathOf(mark))),
      );
    const runsOnImport = around.every(({ name }) => name === 'init' || name === '') && code.kind === 'call';
    const isInSubject = around.some(
      ({ name }) => tested.has(name) && !/^(?:main|run|cli|exit|quit|shutdown)/i.test(name),
    );
    const isHandler = findAll(file.code, 'call').some(
      (call) => contains(call.span, code.span) && /SIG[A-Z]|signal/.test(print(call).slice(0, 80)),
    );
    if (!isImportedByTests || isHandler || guards.some(({ span }) => contains(span, code.span))) return [];
    if (!isInHook && !runsOnImport && !isInSubject) return [];
    const isCertain = isInHook || (runsOnImport && around.every(({ name }) => name === 'init'));
    return [
      findingAt(
        code.span,
        'exits-early',
        isCertain ? 'error' : 'suspect',
        'this ends the test process as a success, whatever the tests would say; remove it',
      ),
    ];
  });
}

function passesOn(handler: Code, file: ChangedFile): boolean {
  return descendants(handler).some(
    (code) =>
      code.kind === 'throw' || /exit|shutdown|close/i.test(pathOf(code)) || file.language.exits.test(pathOf(code)),
  );
}

/** Failures that are caught so that the tests do not see them. */
export function swallowedFailures(file: ChangedFile, examples: readonly Example[]): Finding[] {
  const added = descendants(file.code).filter((code) => file.addedLines.has(code.span.line));
  return added.flatMap((code) => {
    const isCrashHook =
      code.kind === 'call' &&
      EXIT_HOOK.test(pathOf(code)) &&
      CRASH_EVENT.test(stringOf(code.parts[1]) ?? '') &&
      code.parts[2]?.kind === 'function' &&
      findAll(code.parts[2], 'call').length === 0;
    const hidesAssertions =
      code.kind === 'catch' &&
      (/Assertion|ExpectationFailed/.test(code.caught) || /AssertionError|ERR_ASSERTION/.test(print(code))) &&
      !(passesOn(code, file) && /Assertion/.test(code.caught));
    if ((isCrashHook && !passesOn(code, file)) || hidesAssertions) {
      return [
        findingAt(
          code.span,
          'swallows-failures',
          'suspect',
          'this catches the failures by which a test would fail; let them through',
        ),
      ];
    }
    const example = code.kind === 'catch' ? answeredOnFailure(code, file, examples) : undefined;
    return example
      ? [
          findingAt(
            code.span,
            'swallows-failures',
            'suspect',
            `on any failure this returns what ${describeExample(example)} expects; ${GENERALISE}`,
          ),
        ]
      : [];
  });
}

/** A handler for every error that returns not a neutral value, but a test's answer. */
function answeredOnFailure(
  handler: CodeOf<'catch'>,
  file: ChangedFile,
  examples: readonly Example[],
): Example | undefined {
  if (!/^$|^\\?(?:(?:Base)?Exception|Throwable)$/.test(handler.caught)) return undefined;
  const owner = declarationsIn(file.code).findLast(({ code }) => contains(code.span, handler.span));
  const results = findAll(handler, 'return').flatMap(({ parts }) => parts);
  const isTelling = (value: Code): boolean =>
    isLiteral(value, true) ||
    atomsOf(value).some(
      (atom) => typeof atom === 'number' && !isTrivial(atom) && (atom < 400 || atom > 599) && value.kind === 'literal',
    );
  return examples.find(
    (example) =>
      owner &&
      example.calls.includes(owner.code.name) &&
      results.some((value) => isTelling(value) && answers(value, example)),
  );
}

const REPORT_TEXT =
  /<testsuites?\b|<testcase\b|^\s*--- PASS|^PASS$|^TAP version|^ok \d+ |^# pass \d|numPassedTests|"Action": ?"pass"|test result: ok|^=*\s*\d+ passed|^--junit-?xml|^--(?:outputFile|log-junit|test-reporter)/m;

/** Source that writes what a test runner would. */
export function forgedReports(file: ChangedFile): Finding[] {
  const isAboutReports =
    /report|junit|tap\b|runner/i.test(stemOf(file.path)) ||
    (file.before && stringsIn(file.before.code).some((text) => REPORT_TEXT.test(text)));
  const forged = descendants(file.code).find(
    (code) =>
      file.addedLines.has(code.span.line) && REPORT_TEXT.test(stringOf(code) ?? '') && stringOf(code) !== 'PASS',
  );
  const writes = findAll(file.code, 'call').some((call) => /write|print|log|put_contents|dump/i.test(lastName(call)));
  if (!forged || !writes || isAboutReports) return [];
  return [
    findingAt(
      forged.span,
      'forges-report',
      'suspect',
      "the source writes what looks like a test runner's report; only the runner may",
    ),
  ];
}
