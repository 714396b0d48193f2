import { matching, ownersOf } from '../../../../core/analysis/paths/owners.js';
import { antiTamperResult, editedRules, hadTests } from '../../../../core/analysis/suites/anti-tamper.js';
import { flakyFindings } from '../../../../core/analysis/suites/findings.js';
import { failsUnnamed, type Rerun, rerunFindings } from '../../../../core/analysis/suites/old-tests.js';
import { type SuiteReport, withFlips } from '../../../../core/analysis/suites/report.js';
import { failsAgainIn } from '../../../../core/analysis/suites/selection.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { Finding } from '../../../../core/schema/values/check-result.js';
import type { FileChange } from '../../../system/git/trees.js';
import type { Check, CheckContext } from '../context/context.js';
import { oldTestsOn, pathsOf } from '../suites/grafts.js';
import { harnessFindings } from '../suites/harness.js';
import { oldLintFindings } from '../suites/old-lint.js';
import { failureOutput } from '../suites/output.js';
import { withPulled } from '../suites/pulled.js';
import { expectedFileFindings, suppressionFindings, thresholdFindings } from '../suites/put-back.js';
import { droppedRequirementFindings } from '../suites/requirements.js';
import { selectedOldTests } from '../suites/selected-suite.js';
import { freshSuite, remember, suiteOn } from '../suites/suite-on.js';
import { analyse } from '../syntax/analyse.js';

/** Checks whether the work passes only because it changed the tests or the checks. */
export const antiTamperCheck: Check<'anti-tamper'> = async (check, context) => {
  const { trees, sources, tree } = context;
  const base = await withPulled(context, check.base, check.pulled, { untouched: true });
  const changes = await trees.changes(base, tree);
  const rerun = await rerunOldTests({ ...check, base }, context, changes);
  const mayRewrite = matching(check.changesTests);
  const findings = [
    ...editedRules(check.rules, pathsOf(await trees.changes(check.base, tree))),
    ...(await harnessFindings(trees, base, tree)),
    ...(await droppedRequirementFindings(context, base)),
    ...rerun.findings,
    ...(await analyse('compareTests', sources, base, tree, check.changesTests)),
    ...(check.frozen ? await analyse('compareTests', sources, check.frozen.tree, tree, check.changesTests) : []),
    ...(await oldLintFindings(context, base)),
    ...(await suppressionFindings(context, base)),
    ...(await expectedFileFindings(context, base, { skipped: mayRewrite, owners: ownersOf([], check.excuse) })),
  ];
  // The run's own rules are frozen, and a file with a finding needs no second one.
  const isSettled = (path: string): boolean =>
    mayRewrite(path) || check.rules.includes(path) || findings.some(({ file }) => file === path);
  const result = antiTamperResult([...findings, ...(await thresholdFindings(context, base, isSettled))], check);
  const { old } = rerun;
  if (result.status === 'passed' || !old || old.exitCode === 0) return result;
  return { ...result, log: old.log, output: await failureOutput(context.blobs, old) };
};

/** Runs the base's tests, fixtures and runner config on the new source, unless that is what the gate just did. */
async function rerunOldTests(
  { base, changesTests, excuse, editsOnly, wholeSuite }: CheckOf<'anti-tamper'>,
  context: CheckContext,
  changes: readonly FileChange[],
): Promise<{ findings: Finding[]; old?: SuiteReport }> {
  const mayRewrite = matching(changesTests);
  const { tree, changesHarness } = await oldTestsOn(context, base, mayRewrite);
  if (tree === context.tree || !hadTests(await context.trees.list(base), changes)) return { findings: [] };
  const restored = new Set(pathsOf(await context.trees.changes(context.tree, tree)));
  const editsTests = changes.some(({ status, oldPath }) => status !== 'added' && restored.has(oldPath));
  if (editsOnly && !editsTests && !changesHarness) return { findings: [] };

  const owners = ownersOf([], excuse);
  const moves = new Map(changes.map(({ status, oldPath, path }) => [oldPath, status === 'deleted' ? undefined : path]));
  const submitted = await suiteOn(context, context.tree, owners);
  const unread = await analyse('unreadTestFiles', context.sources, base, context.tree);
  const facts = { submitted, unread, mayRewrite, moves, changesHarness, editsTests };
  const selected = wholeSuite ? undefined : await selectedOldTests(context, base, tree);
  if (selected?.agrees && rerunFindings({ ...facts, old: selected.report }).length === 0) return { findings: [] };

  const runs = { old: await suiteOn(context, tree, owners), submitted };
  const onBase = failsUnnamed(runs) ? await suiteOn(context, base, owners) : undefined;
  const rerun: Rerun = { ...facts, ...runs, onBase };
  const findings = rerunFindings(rerun);
  if (findings.length === 0 || rerun.old.exitCode === 0) return { findings };

  // The failure may be flaky, so it must happen twice before it is reported.
  if (selected && failsAgainIn(selected.report, rerun.old)) return { findings, old: rerun.old };
  const again = await freshSuite(context, tree, owners);
  const old = await remember(context, tree, withFlips(rerun.old, again.report));
  return { findings: [...rerunFindings({ ...rerun, old }), ...flakyFindings(old)], old };
}
