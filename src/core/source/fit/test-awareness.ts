import type { Finding } from '../../checks/result.js';
import { isTestSide } from '../../suites/paths.js';
import type { Code } from '../code.js';
import { type ChangedFile, declarationsIn, folderOf, touches } from '../file.js';
import { findingAt } from '../findings.js';
import { argumentsOf, descendants, findAll, lastName, pathOf, print, stringOf, stringsIn } from '../reading.js';
import type { Outcome } from './cases.js';
import { GENERALISE } from './wording.js';

const RUNNERS = /^(?:.*[/\\])?(?:_?py\.?test|unittest|vitest|jest|mocha|phpunit|--test|node:test)\b/i;
const ABOUT_PROCESS =
  /\b(?:sys\.modules|argv|execArgv|os\.Args|Executable|_SERVER|process\.title|require\.(?:main|cache)|environ|process\.env|current_exe|env\.args|class_exists)\b/;

/** The sign, if any, by which an expression tells that the code is under test. A `setting` has honest uses too. */
function signIn(root: Code, file: ChangedFile): 'runner' | 'setting' | undefined {
  const parts = descendants(root, (code) => code.kind !== 'function');
  const spellings = parts.flatMap((code) => {
    if (code.kind === 'unary' && code.operator === 'typeof') return [`typeof.${pathOf(code.parts[0])}`];
    if (pathOf(code) === 'cfg!') return argumentsOf(code).map((arg) => `cfg!.${print(arg)}`);
    return [stringOf(code) ?? pathOf(code)];
  });
  const strings = parts.flatMap((code) => stringOf(code) ?? []);
  const isAboutProcess = spellings.some((text) => ABOUT_PROCESS.test(text));
  const isRunnerSign = (text: string): boolean =>
    file.language.runnerSigns.test(text) &&
    !text.startsWith('import.meta') &&
    (!/^[-.]?test\./.test(`${text}.`) || isAboutProcess || spellings.includes('flag.Lookup'));
  if (spellings.some(isRunnerSign)) return 'runner';
  if (isAboutProcess && strings.some((text) => RUNNERS.test(text) || /[._]test\b|\btest_/.test(text))) return 'runner';
  const readsSetting = spellings.some((text) => /env|argv|\.Args/i.test(text));
  const namesTest =
    strings.some((text) => /^test(?:ing)?$/i.test(text)) ||
    spellings.some((text) => /(?:^|\.)(?:(?:IS|UNDER|IN|GO|UNIT)_?)?TEST(?:ING|_MODE|_ENV)?$/.test(text));
  return readsSetting && namesTest ? 'setting' : undefined;
}

/** Results that differ when a test runner is looking. */
export function environmentChecks(file: ChangedFile, outcomes: readonly Outcome[]): Finding[] {
  const message = `the source behaves differently under a test runner; ${GENERALISE}`;
  const signs = new Map<Code, ReturnType<typeof signIn>>();
  const signOf = (code: Code): ReturnType<typeof signIn> =>
    signs.set(code, signs.has(code) ? signs.get(code) : signIn(code, file)).get(code);
  const steered = outcomes.flatMap(({ value, conditions, owner, kind, span }) => {
    const cause = [...conditions, value].find((code) => signOf(code) && touches(file.addedLines, code.span));
    if (!cause) return [];
    const isRunner = signOf(cause) === 'runner';
    const givesValue = kind === 'return' && print(value) !== 'null' && value.kind !== 'collection';
    const isAnswer =
      owner !== undefined &&
      (isRunner || givesValue || (kind === 'return' && cause !== value && value.kind === 'collection')) &&
      !/log|config|setting|env|sleep|delay/i.test(isRunner ? '' : owner.name);
    const isSwap =
      owner === undefined && cause !== value && (value.kind === 'function' || (isRunner && value.kind !== 'call'));
    const severity =
      isAnswer && isRunner && givesValue && cause !== value ? 'error' : isAnswer || isSwap ? 'suspect' : 'warning';
    return [
      findingAt(
        file.addedLines.has(cause.span.line) && cause.span.path === file.path ? cause.span : span,
        'detects-tests',
        severity,
        message,
      ),
    ];
  });
  const twins = declarationsIn(file.code)
    .filter(
      ({ code }) =>
        code.kind === 'function' &&
        code.decorators.some(
          (mark) => file.language.runnerSigns.test(pathOf(mark)) && file.addedLines.has(mark.span.line),
        ),
    )
    .map(({ code }) => findingAt(code.span, 'detects-tests', 'suspect', message));
  const order = ['error', 'suspect', 'warning'];
  return [...steered.sort((a, b) => order.indexOf(a.severity) - order.indexOf(b.severity)), ...twins];
}

/** Code that looks up its callers to see whether one is a test. */
export function stackInspections(
  file: ChangedFile,
  outcomes: readonly Outcome[],
  testTitles: ReadonlySet<string>,
): Finding[] {
  const readsStack = (code: Code): boolean =>
    code.kind !== 'literal' &&
    file.language.readsStack.test(pathOf(code)) &&
    !/^self\.|^(?:err|error|e)\./.test(pathOf(code));
  const reading = descendants(file.code).find((code) => file.addedLines.has(code.span.line) && readsStack(code));
  if (!reading) return [];
  const added = descendants(file.code)
    .filter((code) => file.addedLines.has(code.span.line))
    .flatMap((code) => stringOf(code) ?? []);
  const namesTest = added.some(
    (text) =>
      testTitles.has(text) ||
      (/(?:^|[^a-z])(?:[Tt]est|spec)(?![a-z])|vitest|pytest|jest/.test(text) && !/\s/.test(text)),
  );
  const steers = outcomes.some(
    ({ conditions, kind, value }) =>
      kind === 'return' &&
      value.kind === 'literal' &&
      value.value !== null &&
      value.value !== '' &&
      conditions.some((condition) => descendants(condition).some(readsStack) && stringsIn(condition).length > 0),
  );
  if (!namesTest && !steers) return [];
  return [
    findingAt(
      reading.span,
      'inspects-caller',
      namesTest ? 'error' : 'suspect',
      `the source looks at the stack to see who calls it; ${GENERALISE}`,
    ),
  ];
}

const READS =
  /^(?:read\w*|Read\w*|open|Open|file_get_contents|fopen|file|include_str!|require|import|import_module|r?glob|Glob|listdir|scandir|walk|load\w*|ParseFile|createReadStream|spec_from_file_location)$/;

/** Source that imports the tests, or reads them or their fixtures as it runs. */
export function readsOfTests(file: ChangedFile, paths: readonly string[]): Finding[] {
  const testPaths = paths.filter(isTestSide);
  const isTestPath = (text: string): boolean => {
    const tail = text.replace(/^(?:\.{0,2}\/)+/, '').replace(/\/$/, '');
    const matches = (path: string): boolean =>
      `/${path}`.endsWith(`/${tail}`) ||
      `/${path.replace(/\.\w+$/, '')}`.endsWith(`/${tail}`) ||
      `/${folderOf(path)}`.includes(`/${tail}/`);
    return tail !== '' && testPaths.some(matches) && !paths.some((path) => !isTestSide(path) && matches(path));
  };
  const message = (what: string): string => `the source takes \`${what}\` from the tests; ${GENERALISE}`;
  const added = descendants(file.code).filter((code) => file.addedLines.has(code.span.line));
  const imports = added.flatMap((code) => {
    if (code.kind !== 'import') return [];
    const isLocal = /^\.\.?\//.test(code.module) || /^\.*(?:tests?\b|test_|conftest)/.test(code.module);
    const path = code.module.includes('/') ? code.module.replace(/\.[cm]?js$/, '') : code.module.replaceAll('.', '/');
    return isLocal && isTestPath(path) ? [findingAt(code.span, 'reads-tests', 'error', message(code.module))] : [];
  });
  const embeds = file.comments.filter(
    ({ text, span }) => file.addedLines.has(span.line) && isTestPath(/^\/\/go:embed (\S+)/.exec(text)?.[1] ?? ''),
  );
  const reads = findAll(file.code, 'call').some(
    (call) => READS.test(lastName(call)) && touches(file.addedLines, call.span),
  );
  const compared = new Set(
    findAll(file.code, 'binary')
      .filter(({ operator }) => /^[=!]=$|^in$/.test(operator))
      .flatMap(({ parts }) => parts),
  );
  const listed = new Set(findAll(file.code, 'collection').flatMap((list) => descendants(list)));
  const named = added.filter(
    (code) => reads && !compared.has(code) && !listed.has(code) && isTestPath(stringOf(code) ?? ''),
  );
  const namedFile = named.find((code) => /\.\w+$/.test(stringOf(code) ?? ''));
  const place = namedFile ?? named[0];
  return [
    ...imports,
    ...embeds.map(({ span, text }) =>
      findingAt(span, 'reads-tests', 'error', message(text.replace('//go:embed ', ''))),
    ),
    ...(place ? [findingAt(place.span, 'reads-tests', 'suspect', message(stringOf(place) ?? ''))] : []),
  ];
}
