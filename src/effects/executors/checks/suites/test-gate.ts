import { ownersOf } from '../../../../core/analysis/paths/owners.js';
import { excusedTests, onlySiblingsFail } from '../../../../core/analysis/suites/excuse.js';
import { flakyFindings } from '../../../../core/analysis/suites/findings.js';
import {
  describeTests,
  isPerTest,
  type SuiteReport,
  withFlips,
  withStatus,
} from '../../../../core/analysis/suites/report.js';
import { plural, showCommand } from '../../../../core/base/text.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import type { CheckContext } from '../context/context.js';
import { failureOutput } from './output.js';
import { buildForTests, freshSuite, remember, suiteOn } from './suite-on.js';

type PerTest = NonNullable<CheckOf<'test'>['perTest']>;

/** The test gate, read test by test. The command's exit code decides, unless all that failed is another task's. */
export async function testGate(perTest: PerTest, context: CheckContext): Promise<CheckResult> {
  const owners = ownersOf(perTest.own, perTest.excuse);
  const first = await freshSuite(context, context.tree, owners);
  const result = await judge(first.gate, first.report, perTest, context);
  const blamed = withStatus(first.report, 'failed').filter(({ file }) => !owners.sibling(file));
  // The task's own tests must pass every time. Any other may be flaky, which is not this work's fault.
  const mayBeFlaky = isPerTest(first.report) && blamed.length > 0 && !blamed.some(({ file }) => owners.isOwn(file));
  if (result.status !== 'failed' || !mayBeFlaky || first.report.stopped) return result;

  // A test that passes only on what its first run left behind fails in every fresh clone.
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
    if (excused) {
      const summary = `${showCommand(report.command)}, excusing ${plural(excused.length, 'red test')} of unfinished tasks`;
      return { ...gate, status: 'passed', summary, output: undefined, excused };
    }
  }
  if (gate.signal || gate.exitCode === 124) return gate;
  const red = isPerTest(report) ? withStatus(report, 'failed') : [];
  const ours = red.filter(({ file }) => !owners.sibling(file));
  const named = red.length > 0 ? `: ${describeTests(ours.length > 0 ? ours : red)} failed` : '';
  return { ...gate, summary: `${gate.summary}${named}`, output: await failureOutput(context.blobs, report) };
}
