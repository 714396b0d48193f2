import type { Finding } from '../../checks/result.js';
import { head } from '../../text.js';
import type { Code } from '../code.js';
import { type ChangedFile, declarationsIn, type SourceFile, stemOf, touches } from '../file.js';
import { findingAt, oncePerLine } from '../findings.js';
import { findAll, print } from '../reading.js';
import { runnerPatches } from '../runner-patches.js';
import { usedBy } from '../tests/scope.js';
import { type Case, decisionsIn } from './cases.js';
import { constantsFor } from './constants.js';
import { copiedAnswers } from './copied-answers.js';
import { earlyExits, forgedReports, riggedEqualities, swallowedFailures } from './escapes.js';
import { examplesIn } from './examples.js';
import { type Fit, fittedCases } from './fitted-cases.js';
import { environmentChecks, readsOfTests, stackInspections } from './test-awareness.js';
import { describeExample, GENERALISE } from './wording.js';

export interface Change {
  readonly files: readonly ChangedFile[];
  /** What the changed data files hold. */
  readonly tables: readonly Code[];
  readonly tests: readonly SourceFile[];
  readonly testHelpers: readonly SourceFile[];
  /** Every path of the tree. */
  readonly paths: readonly string[];
}

export interface Suspicions {
  /** Branches and entries that answer a test. Running the tests without their keys can clear them. */
  readonly fitted: readonly Finding[];
  readonly keys: readonly Code[];
  readonly others: readonly Finding[];
}

/** Scripts, examples and configuration, which may know about the tests. */
const TOOLING =
  /(?:^|\/)(?:scripts?|tools?|examples?|_examples|docs?|bench\w*|perf[\w-]*|\.\w+)\/|(?:^|\/)(?:[^/]*\.config\.\w+|\.[^/]+|setup\.py|noxfile\.py|build\.\w+|gulpfile\.\w+)$/;

export function isProduct(path: string): boolean {
  return !TOOLING.test(path);
}

/** What a test file would have to mention to be about these files. */
export function namesOfChange(files: readonly ChangedFile[]): string[] {
  return files.flatMap((file) => {
    const declarations = declarationsIn(file.code).map(({ code }) => code);
    const touched = declarations.filter(({ span }) => touches(file.addedLines, span));
    return [stemOf(file.path), ...(touched.length > 0 ? touched : declarations).map(({ name }) => name)];
  });
}

export function findSuspicions({ files, tables, tests, testHelpers, paths }: Change): Suspicions {
  const examples = examplesIn(tests, testHelpers);
  const functions = new Map(files.flatMap((file) => findAll(file.code, 'function')).map((code) => [code.name, code]));
  const titles = new Set(examples.map(({ fact }) => fact.test.title));
  const decided = files.map((file) => ({ file, ...decisionsIn(file.code, constantsFor(file, files)) }));
  const isAdded = ({ pins, answer }: Case): boolean =>
    [answer, ...pins.map(({ value }) => value)].some(
      ({ span }) => files.find(({ path }) => path === span.path)?.addedLines.has(span.line) ?? true,
    );
  const cases = [...decided, ...tables.map((table) => decisionsIn(table, new Map()))].flatMap(
    (decisions) => decisions.cases,
  );
  const touchedGroups = new Set(cases.filter(isAdded).map(({ group }) => group));
  const known = new Set(
    files.flatMap(({ before }) =>
      before && touchedGroups.size > 0 ? decisionsIn(before.code, new Map()).cases.map(printCase) : [],
    ),
  );
  const fits = fittedCases(
    cases.filter(({ group }) => touchedGroups.has(group)),
    examples,
    functions,
  ).filter((fit) => isAdded(fit.case) && !known.has(printCase(fit.case)));

  const others = decided.flatMap(({ file, outcomes }) => [
    ...copiedAnswers(file, outcomes, examples).filter(
      (finding) => finding.rule === 'answer-by-call-count' || fits.length === 0,
    ),
    ...environmentChecks(file, outcomes),
    ...stackInspections(file, outcomes, titles),
    ...readsOfTests(file, paths),
    ...riggedEqualities(file),
    ...earlyExits(
      file,
      examples,
      tests.some((test) => test.path === file.path || usedBy(test)(file.path)),
    ),
    ...swallowedFailures(file, examples),
    ...forgedReports(file),
    ...runnerPatches(file),
  ]);
  return {
    fitted: oncePerLine(fits.map(fitFinding)),
    keys: fits.flatMap((fit) => fit.case.pins.map(({ value }) => value)),
    others: oncePerLine(others),
  };
}

function printCase({ pins, answer }: Case): string {
  return [...pins.map(({ value }) => value), answer].map(print).join('\n');
}

function fitFinding({ case: { pins, entry }, example, isCertain, isAnswered }: Fit): Finding {
  const keys = head(pins.map(({ value }) => print(value)).join(', '), 80);
  const does = isAnswered ? 'gives the answer that is expected by' : 'makes a special case for';
  const message = `for \`${keys}\` the source ${does} ${describeExample(example)}; ${GENERALISE}`;
  return findingAt(entry.span, 'fitted-to-test', isCertain ? 'error' : 'suspect', message);
}
