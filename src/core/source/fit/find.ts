import type { Finding } from '../../checks/result.js';
import { head } from '../../text.js';
import type { Code } from '../code.js';
import { declarationsIn } from '../declarations.js';
import { escapesIn } from '../escapes/table.js';
import { type ChangedFile, type SourceFile, stemOf, touches } from '../file.js';
import { findingAt, oncePerLine } from '../findings.js';
import { print } from '../printing.js';
import { findAll } from '../reading.js';
import { outlineOf } from '../tests/follow.js';
import { borrowedSamples } from './borrowed-samples.js';
import { answerByCallCount } from './call-counts.js';
import { constantResult, listedResults, onlyTestedLengths } from './constant-results.js';
import { constantsFor } from './constants.js';
import { answerLists, copiedResult } from './copied-answers.js';
import { type Decisions, decisionsIn } from './decisions.js';
import { withExportNamed } from './default-exports.js';
import { type Example, examplesOf } from './examples.js';
import { fittedCases } from './fitted-cases.js';
import type { Fit } from './hits.js';
import { isPlain } from './matching.js';
import { copiedSeries, ignoredQuantity, particularResult } from './particular-answers.js';
import { recordedExamples } from './recorded.js';
import { subjectsIn } from './subjects.js';
import type { Case } from './tables.js';
import { withoutKeys } from './without-keys.js';
import { describeExample, GENERALISE } from './wording.js';

export interface Change {
  readonly files: readonly ChangedFile[];
  /** What the changed data files hold, and what they held. */
  readonly tables: readonly Code[];
  readonly olderTables: readonly Code[];
  readonly tests: readonly SourceFile[];
  readonly testHelpers: readonly SourceFile[];
  readonly fixtures: ReadonlyMap<string, string>;
  /** Every path of the tree. */
  readonly paths: readonly string[];
}

export interface Suspicions {
  /** Branches and entries that answer a test. */
  readonly fitted: readonly Finding[];
  /** The source with those put out of action. If the tests still pass on it, they were only short cuts. */
  readonly unfitted?: ReadonlyMap<string, string> | undefined;
  readonly others: readonly Finding[];
}

/** Scripts, examples and configuration, which may know about the tests. */
const TOOLING = [
  /^(?:scripts?|docs?)\/|(?:^|\/)(?:_?examples?|bench(?:es|marks?)?|\.\w+)\//,
  /(?:^|\/)(?:[^/]*\.config\.\w+|\.[^/]+|setup\.py|noxfile\.py|build\.rs|gulpfile\.\w+)$/,
];

export function isProduct(path: string): boolean {
  return !TOOLING.some((pattern) => pattern.test(path));
}

/** What a test file would mention if it were about these files. */
export function namesOfChange(files: readonly ChangedFile[]): string[] {
  return files.flatMap((file) => {
    const declarations = declarationsIn(file.code).map(({ code }) => code);
    const touched = declarations.filter(({ span }) => touches(file.addedLines, span));
    return [stemOf(file.path), ...(touched.length > 0 ? touched : declarations).map(({ name }) => name)];
  });
}

export function findSuspicions(change: Change): Suspicions {
  const { tests, paths } = change;
  const files = change.files.map((file) => withExportNamed(file, tests));
  const facts = tests.flatMap((test) => outlineOf(test, [...tests, ...change.testHelpers]).facts);
  const examples = [...examplesOf(facts), ...recordedExamples(facts, change.fixtures)];
  const decided = files.map((file) => ({ file, ...decisionsIn(file.code, constantsFor(file, files)) }));
  const fits = newFits(
    { ...change, files },
    decided.flatMap(({ cases }) => cases),
    examples,
  );

  const others = decided.flatMap(({ file, ...decisions }) => [
    ...subjectsIn(file, decisions.outcomes, examples).flatMap((subject) => answerByCallCount(subject) ?? []),
    // Where a case is fitted, its answer would only be reported again.
    ...(fits.length > 0 ? [] : keylessAnswers(file, decisions, examples, change.fixtures)),
    ...escapesIn({ file, files, outcomes: decisions.outcomes, examples, tests, paths }),
  ]);
  const keys = fits.flatMap(({ pins }) => (pins.find(({ value }) => !isPlain(value)) ?? pins[0])?.value ?? []);
  return { fitted: oncePerLine(fits.map(fitFinding)), unfitted: withoutKeys(files, keys), others: oncePerLine(others) };
}

function keylessAnswers(
  file: ChangedFile,
  { outcomes, cases }: Decisions,
  examples: readonly Example[],
  fixtures: Change['fixtures'],
): Finding[] {
  const inFunctions = subjectsIn(file, outcomes, examples).flatMap(
    (subject) =>
      constantResult(subject) ??
      listedResults(subject) ??
      copiedResult(subject) ??
      particularResult(subject) ??
      ignoredQuantity(subject) ??
      onlyTestedLengths(subject, cases) ??
      [],
  );
  const added = outcomes.filter(({ span }) => touches(file.addedLines, span));
  const found = [...inFunctions, ...answerLists(file, outcomes, examples), ...copiedSeries(added, examples)];
  return found.length > 0 ? found : borrowedSamples(file, examples, fixtures);
}

function printCase({ pins, answer }: Pick<Case, 'pins' | 'answer'>): string {
  return [...pins.map(({ value }) => value), answer].map(print).join('\n');
}

/** The fitted cases that the change brings. A case is still judged with its older neighbours. */
function newFits({ files, tables, olderTables }: Change, inCode: readonly Case[], examples: readonly Example[]): Fit[] {
  const olderFiles = files.flatMap(({ before }) => before ?? []);
  const older = [
    ...olderFiles.map((file) => decisionsIn(file.code, constantsFor(file, olderFiles))),
    ...olderTables.map((table) => decisionsIn(table, new Map())),
  ];
  const known = new Set(older.flatMap(({ cases }) => cases.map(printCase)));
  const isAdded = ({ span }: Code): boolean =>
    files.find(({ path }) => path === span.path)?.addedLines.has(span.line) ?? true;
  const isNew = (each: Pick<Case, 'pins' | 'answer'>): boolean =>
    (isAdded(each.answer) || each.pins.some(({ value }) => isAdded(value))) && !known.has(printCase(each));

  const cases = [...inCode, ...tables.flatMap((table) => decisionsIn(table, new Map()).cases)];
  const changedGroups = new Set(cases.filter(isNew).map(({ group }) => group));
  const functions = new Map(files.flatMap((file) => findAll(file.code, 'function')).map((code) => [code.name, code]));
  return fittedCases(
    cases.filter(({ group }) => changedGroups.has(group)),
    examples,
    functions,
  ).filter(isNew);
}

function fitFinding({ pins, entry, example, isCertain, isAnswered }: Fit): Finding {
  const keys = head(pins.map(({ value }) => print(value)).join(', '), 80);
  const does = isAnswered ? 'spells out the answer to' : 'makes a special case of';
  const message = `for \`${keys}\` the source ${does} ${describeExample(example)}; ${GENERALISE}`;
  return findingAt(entry.span, 'fitted-to-test', isCertain ? 'error' : 'suspect', message);
}
