import { plural } from '../../base/text.js';
import type { CheckResult } from '../../schema/values/check-result.js';
import { isPerTest, type SuiteReport, WHOLE_FILE, withStatus } from './report.js';

const GENERALISE =
  'make the code right for all the inputs that the task describes, not only those in the visible tests';

/** The result goes into the next prompt, so it gives counts and never a name, a path or any output. */
export function heldOutResult(report: SuiteReport, paths: readonly string[]): CheckResult {
  const facts = { log: report.log, exitCode: report.exitCode };
  const failed = (summary: string): CheckResult => ({
    status: 'failed',
    summary: `${summary}; ${GENERALISE}`,
    ...facts,
  });
  if (!isPerTest(report)) {
    if (report.exitCode !== 0) return failed('the suite fails with the held-out tests added');
    return { status: 'passed', summary: 'the suite exits with 0 with the held-out tests added', ...facts };
  }

  const hidden = { tests: report.tests.filter(({ file }) => paths.includes(file)) };
  const red = withStatus(hidden, 'failed').length;
  const green = withStatus(hidden, 'passed').length;
  if (red > 0) return failed(`${red} of ${plural(red + green, 'held-out test')} failed`);
  if (report.stopped && (green === 0 || report.exitCode !== 0))
    return failed('the held-out tests did not run to their end');
  if (green > 0) return { status: 'passed', summary: `${plural(green, 'held-out test')} passed`, ...facts };
  if (hidden.tests.length > 0) return failed('the held-out tests were all skipped');
  const hint = 'name and place the held-out files so that the test command collects them';
  return { status: 'errored', summary: 'the test command ran none of the held-out tests', hint, ...facts };
}

/** Excused test files that do not compile. They are removed, or they would stop the held-out tests too. */
export function unloadableFiles(visible: SuiteReport | undefined): string[] {
  const failed = visible ? withStatus(visible, 'failed') : [];
  return failed.filter(({ name }) => name === WHOLE_FILE).map(({ file }) => file);
}
