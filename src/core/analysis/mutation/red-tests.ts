// What a mutation score means when the suite has red tests that were excused.
import { listSome } from '../../base/text.js';
import type { CheckResult, Finding, TestId } from '../../schema/values/check-result.js';
import { describeTests } from '../suites/report.js';

export function unmeasured(red: readonly TestId[]): Finding {
  const message = `no mutant could be tested, because the suite stays red without ${describeTests(red)}`;
  return { rule: 'mutation-unmeasured', severity: 'suspect', message };
}

/** If whole files were left out, one of their green tests may kill a survivor, so a low score is only a doubt. */
export function withRedLeftOut(
  result: CheckResult,
  { red, files }: { red: readonly TestId[]; files: readonly string[] },
): CheckResult {
  if (red.length === 0) return result;
  const whole = files.length > 0 ? `, and all of ${listSome(files)}` : '';
  const message = `mutants were tested without the red tests: ${describeTests(red)}${whole}`;
  const findings = (result.findings ?? []).map(
    (finding): Finding => (whole && finding.severity === 'error' ? { ...finding, severity: 'suspect' } : finding),
  );
  return { ...result, findings: [...findings, { rule: 'red-tests-left-out', severity: 'warning', message }] };
}
