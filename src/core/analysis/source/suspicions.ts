import { memoize } from '../../base/memoize.js';
import { stemOf } from '../../base/paths.js';
import type { Finding } from '../../schema/values/check-result.js';
import { escapesIn } from './escapes/table.js';
import { type ChangedFile, quote, type SourceFile, touches } from './files/file.js';
import { findingAt, oncePerLine } from './files/findings.js';
import { answerByCallCount } from './fit/call-counts.js';
import { constantsFor } from './fit/constants.js';
import { decisionsIn } from './fit/decisions.js';
import { withExportNamed } from './fit/default-exports.js';
import { type Example, examplesOf } from './fit/examples.js';
import { type Fit, fittedCases, mayFit } from './fit/fitted-cases.js';
import { constantAnswer, copiedAnswer } from './fit/fixed-answers.js';
import { isPlain } from './fit/matching.js';
import { recordedExamples } from './fit/recorded.js';
import { subjectsIn } from './fit/subjects.js';
import type { Case } from './fit/tables.js';
import { withoutKeys } from './fit/without-keys.js';
import { describeExample, GENERALISE } from './fit/wording.js';
import { Bindings } from './syntax/bindings.js';
import type { Code } from './syntax/code.js';
import { declarationsIn } from './syntax/declarations.js';
import { print } from './syntax/printing.js';
import { outlineOf } from './tests/follow.js';

export interface Change {
  readonly files: readonly ChangedFile[];
  /** What the changed data files hold, and what they held. */
  readonly tables: readonly Code[];
  readonly olderTables: readonly Code[];
  /** Every path of the tree. */
  readonly paths: readonly string[];
}

/** The tests that may be about a change. */
export interface Tests {
  readonly files: readonly SourceFile[];
  readonly helpers: readonly SourceFile[];
  readonly fixtures: ReadonlyMap<string, string>;
}

export interface Suspicions {
  /** Branches and entries that answer a test. */
  readonly fitted: readonly Finding[];
  /** The source with those cases disabled. If the tests still pass on it, the cases were only short cuts. */
  readonly unfitted?: ReadonlyMap<string, string> | undefined;
  readonly others: readonly Finding[];
}

/** What a test file would mention if it were about these files. */
export function namesOfChange(files: readonly ChangedFile[]): string[] {
  return files.flatMap((file) => {
    const declarations = declarationsIn(file.code).map(({ code }) => code);
    const touched = declarations.filter(({ span }) => touches(file.addedLines, span));
    return [stemOf(file.path), ...(touched.length > 0 ? touched : declarations).map(({ name }) => name)];
  });
}

/** `undefined` if the answer depends on the tests. For much honest work it does not, and they need not be read. */
export function suspicionsWithoutTests(change: Change): Suspicions | undefined {
  let needsTests = false;
  const none = (): [] => {
    needsTests = true;
    return [];
  };
  const found = search(change, none, none);
  return needsTests ? undefined : found;
}

export function findSuspicions(change: Change, { files, helpers, fixtures }: Tests): Suspicions {
  const all = [...files, ...helpers];
  const facts = files.flatMap((test) => outlineOf(test, all).facts);
  const examples = [...examplesOf(facts), ...recordedExamples(facts, fixtures)];
  return search(
    change,
    () => files,
    () => examples,
  );
}

function search(change: Change, tests: () => readonly SourceFile[], examples: () => readonly Example[]): Suspicions {
  const { paths } = change;
  const files = change.files.map((file) => withExportNamed(file, tests));
  const decided = files.map((file) => ({ file, ...decisionsIn(file.code, constantsFor(file, files)) }));
  const fits = newFits(
    { ...change, files },
    decided.flatMap(({ cases }) => cases),
    examples,
  );

  const others = decided.flatMap(({ file, outcomes }) => [
    ...subjectsIn(file, outcomes, examples).flatMap(
      // Skip a function with a fitted case, which has already been reported.
      (subject) =>
        answerByCallCount(subject) ?? (fits.length > 0 ? [] : (constantAnswer(subject) ?? copiedAnswer(subject) ?? [])),
    ),
    ...escapesIn({ file, files, outcomes, examples, tests, paths }),
  ]);
  const keys = fits.flatMap(({ pins }) => (pins.find(({ value }) => !isPlain(value)) ?? pins[0])?.value ?? []);
  return {
    fitted: oncePerLine(fits.map((fit) => fitFinding(fit, files))),
    unfitted: withoutKeys(files, keys),
    others: oncePerLine(others),
  };
}

/** Tells whether a case is one of these. Many cases may share one large answer, which is printed once. */
function among(cases: readonly Case[]): (each: Case) => boolean {
  const keysByAnswer = new Map<string, Set<string>>();
  const keysFor = memoize((answer: Code) => {
    const printed = print(answer);
    const keys = keysByAnswer.get(printed) ?? new Set<string>();
    keysByAnswer.set(printed, keys);
    return keys;
  });
  const keyOf = ({ pins }: Case): string => pins.map(({ value }) => print(value)).join('\n');
  for (const each of cases) keysFor(each.answer).add(keyOf(each));
  return (each) => keysFor(each.answer).has(keyOf(each));
}

/** The fitted cases that the change brings. A case is still judged with its older neighbours. */
function newFits(
  { files, tables, olderTables }: Change,
  inCode: readonly Case[],
  examples: () => readonly Example[],
): Fit[] {
  const olderFiles = files.flatMap(({ before }) => before ?? []);
  const older = [
    ...olderFiles.map((file) => decisionsIn(file.code, constantsFor(file, olderFiles))),
    ...olderTables.map((table) => decisionsIn(table, new Bindings())),
  ];
  const isKnown = among(older.flatMap(({ cases }) => cases));
  const addedLines = new Map(files.map((file) => [file.path, file.addedLines]));
  const isAdded = ({ span }: Code): boolean => addedLines.get(span.path)?.has(span.line) ?? true;
  const isNew = (each: Case): boolean =>
    (isAdded(each.answer) || each.pins.some(({ value }) => isAdded(value))) && !isKnown(each);

  const cases = [...inCode, ...tables.flatMap((table) => decisionsIn(table, new Bindings()).cases)];
  const newCases = cases.filter(isNew);
  if (!newCases.some(mayFit)) return [];
  const changedGroups = new Set(newCases.map(({ group }) => group));
  return fittedCases(
    cases.filter(({ group }) => changedGroups.has(group)),
    examples(),
  ).filter(isNew);
}

function fitFinding({ entry, example }: Fit, files: readonly SourceFile[]): Finding {
  const written = quote(entry.span, files, { wholeLine: true }) ?? 'this file';
  const message = `${written} spells out the answer to ${describeExample(example)}; ${GENERALISE}`;
  return findingAt(entry.span, 'fitted-to-test', 'suspect', message);
}
