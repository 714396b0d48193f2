import type { CheckResult } from '../../schema/values/check-result.js';
import type { Owners } from '../paths/owners.js';
import { roleOf } from '../paths/paths.js';
import { filesOf, idOf, isPerTest, outcomesIn, type SuiteReport, WHOLE_FILE, withStatus } from './report.js';

/** Whether every failure of the run is a test of another unfinished task. */
export function onlySiblingsFail(report: SuiteReport, owners: Owners): boolean {
  const red = withStatus(report, 'failed');
  return !report.stopped && red.length > 0 && red.every(({ file }) => owners.sibling(file));
}

/** The red tests with their tasks, unless one was green on the base: then this work broke it. */
export function excusedTests(
  report: SuiteReport,
  base: { readonly report: SuiteReport; readonly files: readonly string[] },
  owners: Owners,
): CheckResult['excused'] {
  const onBase = outcomesIn(base.report);
  const red = withStatus(report, 'failed');
  const greenFiles = isPerTest(base.report)
    ? filesOf(withStatus(base.report, 'passed'))
    : new Set(base.report.exitCode === 0 ? base.files : []);
  const broken = red.some((test) => (test.name === WHOLE_FILE ? greenFiles.has(test.file) : onBase(test) === 'passed'));
  return broken ? undefined : red.map((test) => ({ task: owners.sibling(test.file) ?? '', test: idOf(test) }));
}

/**
 * Other tasks' test files that may have kept the rest from running: in Go, Rust and PHP one file that does not compile,
 * or one panic, stops the other tests too, and a bare exit code does not say which test failed.
 */
export function filesToSetAside(report: SuiteReport, files: readonly string[], owners: Owners): string[] {
  if (report.exitCode === 0 || (isPerTest(report) && !report.stopped)) return [];
  const green = filesOf(withStatus(report, 'passed'));
  const red = filesOf(withStatus(report, 'failed'));
  return files.filter((file) => roleOf(file) === 'test' && owners.sibling(file) && (red.has(file) || !green.has(file)));
}

/** The run without those files, with each of them counted as red. */
export function withSetAside(whole: SuiteReport, without: SuiteReport, files: readonly string[]): SuiteReport {
  if (without.exitCode !== 0 && withStatus(without, 'failed').length === 0) return whole;
  const aside = files.map((file) => ({ file, name: WHOLE_FILE, status: 'failed' as const }));
  return { ...without, exitCode: whole.exitCode, tests: [...without.tests, ...aside] };
}
