import { asFlake } from '../../../../core/analysis/check-runs.js';
import type { Owners } from '../../../../core/analysis/paths/owners.js';
import { ownersOf } from '../../../../core/analysis/paths/owners.js';
import { excusedTests, onlySiblingsFail } from '../../../../core/analysis/suites/excuse.js';
import { aboutTests, flakyFindings } from '../../../../core/analysis/suites/findings.js';
import {
  knownTests,
  redOnBase,
  showsEveryFailure,
  stopsAlike,
  unownedFailures,
  unreachedPackages,
} from '../../../../core/analysis/suites/known-failures.js';
import {
  isPerTest,
  type SuiteReport,
  WHOLE_SUITE,
  withFlips,
  withStatus,
} from '../../../../core/analysis/suites/report.js';
import {
  mayBeFlaky,
  mayHaveClashed,
  nameFailedTests,
  passWithExcuses,
  wasKilled,
} from '../../../../core/analysis/suites/test-gate.js';
import { asKnown, gaveNoVerdict, withSameAsBase } from '../../../../core/schema/values/base-failures.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { CheckResult, TestId } from '../../../../core/schema/values/check-result.js';
import { stopsChecking } from '../../../../core/schema/values/check-result.js';
import { runGate } from '../context/command.js';
import type { CheckContext } from '../context/context.js';
import { failedRuns, failsAsOneOf, runsOnBase } from '../context/on-base.js';
import { failureOutput } from './output.js';
import { freshSuite, remember, suiteOn } from './suite-on.js';

type TestCheck = CheckOf<'test'>;

interface SuiteOutcome {
  readonly gate: CheckResult;
  readonly report: SuiteReport;
}

const ownersIn = ({ perTest }: TestCheck): Owners => ownersOf(perTest?.own ?? [], perTest?.excuse ?? []);

/**
 * The test gate with per-test results. The exit code decides, unless every failed test belongs to another task or fails
 * on the base too. `plain` is a run that has already failed, with only its exit code to show.
 */
export async function testGate(check: TestCheck, context: CheckContext, plain?: CheckResult): Promise<CheckResult> {
  const owners = ownersIn(check);
  const first = plain ? await asOneTest(plain, context) : await freshSuite(context, context.tree, owners);
  const mayBeDisturbed = context.beside !== undefined && mayHaveClashed(first.report, await context.beside.report);
  const mayRunAgain =
    first.gate.status === 'failed' && (mayBeDisturbed || (!context.hasFailed && mayBeFlaky(first.report, owners)));
  // A failure of the base itself is known only once it has happened twice.
  const result =
    mayRunAgain && (plain || check.onBase === context.tree) ? undefined : await judge(first, check, context);
  if (result && (!mayRunAgain || !stopsChecking(result))) return result;

  // Reset first: a test that passes only because of its first run's leftovers fails in every fresh clone.
  const { wasStale } = await context.reset();
  const { build } = context.toolchain;
  if (build) await runGate(build, context);
  if (wasStale) return testGate(check, { ...context, beside: undefined });
  const second = await freshSuite(context, context.tree, owners);
  const alone = mayBeDisturbed ? await judge(second, check, context) : undefined;
  if (alone && !stopsChecking(alone)) return asFlake(first.gate, alone);
  const report = plain ? second.report : withFlips(first.report, second.report);
  const judged = await judge({ gate: second.gate, report }, check, context);
  const flakes = isPerTest(report) ? flakyFindings(report) : [];
  if (flakes.length > 0) return { ...judged, findings: [...(judged.findings ?? []), ...flakes] };
  return judged.status === 'passed' && !(plain && judged.excused) ? asFlake(first.gate, judged) : judged;
}

async function asOneTest(gate: CheckResult, { toolchain, blobs }: CheckContext): Promise<SuiteOutcome> {
  const report: SuiteReport = {
    command: toolchain.test,
    runners: [],
    exitCode: gate.exitCode ?? 1,
    tests: [{ ...WHOLE_SUITE, status: 'failed' }],
    log: gate.log ?? (await blobs.put('')),
  };
  return { gate, report };
}

async function judge({ gate, report }: SuiteOutcome, check: TestCheck, context: CheckContext): Promise<CheckResult> {
  if (gate.status === 'errored') return gate;
  await remember(context, context.tree, report);
  if (gate.status === 'passed') return gate;

  const owners = ownersIn(check);
  const excused = onlySiblingsFail(report, owners) ? await excuseSiblings(report, check, context) : undefined;
  if (excused) return passWithExcuses(gate, report, excused);
  const failed = wasKilled(gate)
    ? gate
    : { ...nameFailedTests(gate, report, owners), output: await failureOutput(context.blobs, report) };
  return compareWithBase({ gate: failed, report }, check, context);
}

/** The red tests of other unfinished tasks, unless this work broke one. */
async function excuseSiblings(
  report: SuiteReport,
  check: TestCheck,
  context: CheckContext,
): Promise<CheckResult['excused']> {
  const owners = ownersIn(check);
  const tests = withStatus(report, 'failed').filter(({ file }) => owners.sibling(file));
  if (!check.perTest || tests.length === 0) return [];
  const { base } = check.perTest;
  const before = { report: await suiteOn(context, base, owners), files: await context.trees.list(base) };
  return excusedTests({ ...report, tests }, before, owners);
}

async function compareWithBase(
  { gate, report }: SuiteOutcome,
  check: TestCheck,
  context: CheckContext,
): Promise<CheckResult> {
  const owners = ownersIn(check);
  const red = unownedFailures(report, owners);
  const isByTest = showsEveryFailure(report) && red.length > 0;
  // That a task's own tests fail on the base is no news, and no excuse.
  const mayBeOwn = isByTest ? red.some(({ file }) => owners.isOwn(file)) : owners.declared && !gaveNoVerdict(gate);
  if (mayBeOwn) return gate;
  const runs = await runsOnBase(check, async (tree) => ({ ...(await suiteOn(context, tree, owners)), tree }));
  if (!isByTest) {
    const failed = failedRuns(runs);
    const isSame = failed.some((base) => stopsAlike(report, base)) || (await failsAsOneOf(context, report, failed));
    return isSame ? withSameAsBase('test', gate) : gate;
  }

  async function redOn(run?: SuiteReport & { tree: string }): Promise<TestId[]> {
    if (!run?.exitCode) return [];
    const changes = await context.trees.changes(run.tree, context.tree);
    return redOnBase(red, run, new Map(changes.map(({ path, oldPath }) => [path, oldPath])));
  }
  // A test that was red before the base moved, and is green on `onBase`, was mended by the run and stays mended.
  const wasRed = await redOn(runs.moved?.from);
  const brought = (await redOn(runs.moved?.to)).filter((test) => !wasRed.includes(test));
  const known = new Set([...(await redOn(runs.base)), ...brought]);
  const added = red.filter((test) => !known.has(test));
  if (added.length > 0) {
    const findings = aboutTests(added, 'new-failure', 'error', 'failed, and not on the base');
    return known.size > 0 ? { ...gate, findings } : gate;
  }
  const excused = await excuseSiblings(report, check, context);
  if (!excused) return gate;
  const { trees, tree } = context;
  const changed = (await trees.changes(check.perTest?.base ?? check.onBase ?? tree, tree)).map(({ path }) => path);
  const unreached = unreachedPackages(report, await trees.list(tree), changed);
  return { ...asKnown(gate, [knownTests(report, red), ...unreached]), ...(excused.length > 0 && { excused }) };
}
