import { plural, showCommand } from '../../base/text.js';
import { TIMEOUT_EXIT_CODE } from '../../schema/values/base-failures.js';
import type { CheckResult } from '../../schema/values/check-result.js';
import type { Owners } from '../paths/owners.js';
import { onlySiblingsFail } from './excuse.js';
import { describeTests, isPerTest, outcomesIn, type SuiteReport, withStatus } from './report.js';

/** Whether to run a failed suite again. The task's own tests must pass every time, but any other may be flaky. */
export function mayBeFlaky(report: SuiteReport, owners: Owners): boolean {
  if (report.exitCode === TIMEOUT_EXIT_CODE || onlySiblingsFail(report, owners)) return false;
  if (!owners.declared) return true;
  return isPerTest(report) && !report.stopped && !withStatus(report, 'failed').some(({ file }) => owners.isOwn(file));
}

/** The gate passes when every red test belongs to another unfinished task. */
export function passWithExcuses(
  gate: CheckResult,
  report: SuiteReport,
  excused: NonNullable<CheckResult['excused']>,
): CheckResult {
  const summary = `${showCommand(report.command)}, excusing ${plural(excused.length, 'red test')} of unfinished tasks`;
  return { ...gate, status: 'passed', summary, output: undefined, excused };
}

/** After a signal or a timeout, the list of failed tests is incomplete. */
export function wasKilled({ signal, exitCode }: CheckResult): boolean {
  return Boolean(signal) || exitCode === TIMEOUT_EXIT_CODE;
}

/** Adds the failed tests to the gate's summary. Other tasks' tests are named only if nothing else failed. */
export function nameFailedTests(gate: CheckResult, report: SuiteReport, owners: Owners): CheckResult {
  const red = isPerTest(report) ? withStatus(report, 'failed') : [];
  if (red.length === 0) return gate;
  const ours = red.filter(({ file }) => !owners.sibling(file));
  return { ...gate, summary: `${gate.summary}: ${describeTests(ours.length > 0 ? ours : red)} failed` };
}

/**
 * Whether the run of the old tests that went on beside `gate` may be why it failed. If that run passed, and only tests
 * that it lacks failed here, those are flaky.
 */
export function mayHaveClashed(gate: SuiteReport, beside: SuiteReport | undefined): boolean {
  if (beside?.exitCode !== 0 || gate.stopped || !isPerTest(gate)) return true;
  const outcome = outcomesIn(beside);
  return withStatus(gate, 'failed').some((test) => outcome(test) === 'passed');
}
