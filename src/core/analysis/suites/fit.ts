import { type CheckResult, type Finding, fromFindings } from '../../schema/values/check-result.js';
import { outcomesIn, type SuiteReport, withStatus } from './report.js';

interface FitFindings {
  /** Special cases in the source that name a test's input. */
  readonly fitted: readonly Finding[];
  readonly others: readonly Finding[];
}

/** Special cases are only noted if the tests pass without them. */
export function fitResult({ fitted, others }: FitFindings, passesWithoutCases: boolean): CheckResult {
  const findings = [...(passesWithoutCases ? fitted.map(cleared) : fitted), ...others];
  return fromFindings(findings, 'nothing in the changed source is fitted to the tests');
}

/** Whether some tests passed in the first run, and all of those pass in the second. */
export function stillPass(first: SuiteReport, second: SuiteReport): boolean {
  const passing = withStatus(first, 'passed');
  const outcomeOf = outcomesIn(second);
  return passing.length > 0 && passing.every((test) => outcomeOf(test) === 'passed');
}

function cleared(finding: Finding): Finding {
  const message = "this case names a test's input, but the tests also pass without it";
  return { ...finding, severity: 'note', message };
}
