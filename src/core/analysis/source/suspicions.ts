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
import { type Fit, fittedCases } from './fit/fitted-cases.js';
import { constantAnswer, copiedAnswer } from './fit/fixed-answers.js';
import { isPlain } from './fit/matching.js';
import { recordedExamples } from './fit/recorded.js';
import { subjectsIn } from './fit/subjects.js';
import type { Case } from './fit/tables.js';
import { withoutKeys } from './fit/without-keys.js';
import { describeExample, GENERALISE } from './fit/wording.js';
import type { Code } from './syntax/code.js';
import { declarationsIn } from './syntax/declarations.js';
import { print } from './syntax/printing.js';
import { outlineOf } from './tests/follow.js';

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
  return fittedCases(
    cases.filter(({ group }) => changedGroups.has(group)),
    examples,
  ).filter(isNew);
}

function fitFinding({ entry, example }: Fit, files: readonly SourceFile[]): Finding {
  const written = quote(entry.span, files, { wholeLine: true }) ?? 'this file';
  const message = `${written} spells out the answer to ${describeExample(example)}; ${GENERALISE}`;
  return findingAt(entry.span, 'fitted-to-test', 'suspect', message);
}
