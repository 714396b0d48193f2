import { ownersOf } from '../../../../core/analysis/paths/owners.js';
import { excusedTests, onlySiblingsFail } from '../../../../core/analysis/suites/excuse.js';
import { flakyFindings } from '../../../../core/analysis/suites/findings.js';
import { type SuiteReport, withFlips, withStatus } from '../../../../core/analysis/suites/report.js';
import { mayBeFlaky, nameFailedTests, passWithExcuses, wasKilled } from '../../../../core/analysis/suites/test-gate.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import type { CheckContext } from '../context/context.js';
import { failureOutput } from './output.js';
import { buildForTests, freshSuite, remember, suiteOn } from './suite-on.js';

type PerTest = NonNullable<CheckOf<'test'>['perTest']>;

/** The test gate with per-test results. The exit code decides, unless every failed test belongs to another task. */
export async function testGate(perTest: PerTest, context: CheckContext): Promise<CheckResult> {
  const owners = ownersOf(perTest.own, perTest.excuse);
  const first = await freshSuite(context, context.tree, owners);
  const result = await judge(first.gate, first.report, perTest, context);
  if (result.status !== 'failed' || !mayBeFlaky(first.report, owners)) return result;

  // Reset first: a test that passes only because of its first run's leftovers fails in every fresh clone.
  await context.reset();
  await buildForTests(context, context.dir);
  const second = await freshSuite(context, context.tree, owners);
  const report = withFlips(first.report, second.report);
  if (withStatus(report, 'flaky').length === 0) return result;
  return { ...(await judge(second.gate, report, perTest, context)), findings: flakyFindings(report) };
}

async function judge(
  gate: CheckResult,
  report: SuiteReport,
  perTest: PerTest,
  context: CheckContext,
): Promise<CheckResult> {
  if (gate.status === 'errored') return gate;
  await remember(context, context.tree, report);
  if (gate.status === 'passed') return gate;

  const owners = ownersOf(perTest.own, perTest.excuse);
  if (onlySiblingsFail(report, owners)) {
    const base = {
      report: await suiteOn(context, perTest.base, owners),
      files: await context.trees.list(perTest.base),
    };
    const excused = excusedTests(report, base, owners);
    if (excused) return passWithExcuses(gate, report, excused);
  }
  if (wasKilled(gate)) return gate;
  return { ...nameFailedTests(gate, report, owners), output: await failureOutput(context.blobs, report) };
}
