import { plural } from '../../base/text.js';
import type { CheckResult, TestId } from '../../schema/values/check-result.js';
import type { Owners } from '../paths/owners.js';
import { granularityNotes } from './findings.js';
import { describeTests, type SuiteReport } from './report.js';

/** A baseline needs at least one test that is red before the work. */
export function baselineResult(tests: TestId[], report: SuiteReport, owners: Owners): CheckResult {
  const facts = { command: report.command, exitCode: report.exitCode, log: report.log };
  if (tests.length > 0) {
    const summary = `${plural(tests.length, 'red test')}: ${describeTests(tests)}`;
    return { status: 'passed', summary, tests, findings: granularityNotes(report), ...facts };
  }
  return {
    status: 'failed',
    cause: 'baseline-missing',
    summary: `${owners.declared ? "none of the task's tests is" : 'no test is'} red, so there is nothing to freeze`,
    hint: 'write a test that fails without the work, and record the baseline before doing it',
    ...facts,
  };
}
