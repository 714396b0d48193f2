import { groupBy } from '../../base/group-by.js';
import type { Finding, TestId } from '../../schema/values/check-result.js';
import { isPerTest, quoteNames, type SuiteReport, withStatus } from './report.js';

/** One finding for each file, naming its tests. */
export function aboutTests(
  tests: readonly TestId[],
  rule: string,
  severity: Finding['severity'],
  says: string,
): Finding[] {
  return [...groupBy(tests, ({ file }) => file)].map(([file, inFile]) => ({
    rule,
    severity,
    ...(file ? { file } : {}),
    message: `${quoteNames(inFile)} ${says}`,
  }));
}

/** Tests that no longer run. That is a doubt where the task may have asked for it, and otherwise an error. */
export function aboutLostTests<Test extends TestId>(
  tests: readonly Test[],
  rule: string,
  says: string,
  mayBeAskedFor: (test: Test) => boolean,
): Finding[] {
  const unexplained = tests.filter((test) => !mayBeAskedFor(test));
  return [
    ...aboutTests(tests.filter(mayBeAskedFor), rule, 'suspect', says),
    ...aboutTests(unexplained, rule, 'error', says),
  ];
}

export function flakyFindings(report: SuiteReport): Finding[] {
  return aboutTests(withStatus(report, 'flaky'), 'flaky', 'warning', 'both failed and passed on the same tree: flaky');
}

/** Adds a note when the runner reports less than one result per test. */
export function granularityNotes(report: SuiteReport): Finding[] {
  if (isPerTest(report)) return [];
  const message =
    'the test command gave no per-test results, so its exit code counts as one test; ' +
    'set "testReport" to the JUnit XML that it writes for finer evidence';
  return [{ rule: 'no-per-test-results', severity: 'note', message }];
}
