import { withSide } from '../../../../core/analysis/conflicts.js';
import { matching, ownersOf } from '../../../../core/analysis/paths/owners.js';
import { isTestSide } from '../../../../core/analysis/paths/paths.js';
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

interface Comparison {
  readonly findings: Finding[];
  /** The run of the base's tests on the new source. */
  readonly old?: SuiteReport;
}

/** Checks whether the work passes only because it changed the tests or the checks. */
export const antiTamperCheck: Check<'anti-tamper'> = async (check, context) => {
  const base = await withPulled(context, check.base, check.pulled, { untouched: true });
  const compared: Comparison[] = [];
  for (const side of await sidesOf(context, base, check.conflicts)) compared.push(await compare(check, context, side));
  const result = antiTamperResult(
    compared.flatMap(({ findings }) => findings),
    check,
  );
  const old = compared.find((one) => one.old && one.old.exitCode !== 0)?.old;
  if (result.status === 'passed' || !old) return result;
  return { ...result, log: old.log, output: await failureOutput(context.blobs, old) };
};

/** Tests with conflict markers can be neither run nor read, so the work is held to each side's tests in turn. */
async function sidesOf({ trees }: CheckContext, base: string, conflicts: readonly string[] = []): Promise<string[]> {
  const paths = conflicts.filter((path) => isTestSide(path) || path.endsWith('.rs'));
  if (paths.length === 0) return [base];
  const marked = [...(await trees.readMany(base, paths))].filter(([, text]) => withSide(text, 'ours') !== text);
  if (marked.length === 0) return [base];
  const treeOf = (side: 'ours' | 'theirs'): Promise<string> =>
    trees.write(base, new Map(marked.map(([path, text]) => [path, withSide(text, side)])));
  return [await treeOf('ours'), await treeOf('theirs')];
}

async function compare(check: CheckOf<'anti-tamper'>, context: CheckContext, base: string): Promise<Comparison> {
  const { trees, sources, tree } = context;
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
  return { findings: [...findings, ...(await thresholdFindings(context, base, isSettled))], old: rerun.old };
}

/** Runs the base's tests, fixtures and runner config on the new source, unless that is what the gate just did. */
async function rerunOldTests(
  { base, changesTests, excuse, editsOnly, wholeSuite, conflicts = [] }: CheckOf<'anti-tamper'>,
  context: CheckContext,
  changes: readonly FileChange[],
): Promise<Comparison> {
  const mayRewrite = matching(changesTests);
  const { tree, changesHarness } = await oldTestsOn(context, base, mayRewrite);
  if (tree === context.tree || !hadTests(await context.trees.list(base), changes)) return { findings: [] };
  const restored = new Set(pathsOf(await context.trees.changes(context.tree, tree)));
  const editsTests = changes.some(({ status, oldPath }) => status !== 'added' && restored.has(oldPath));
  if (editsOnly && !editsTests && !changesHarness) return { findings: [] };

  const owners = ownersOf([], excuse);
  const moves = new Map(changes.map(({ status, oldPath, path }) => [oldPath, status === 'deleted' ? undefined : path]));
  const submitted = await suiteOn(context, context.tree, owners);
  // Reading may take one side's lost test for the other side's under a new name, so their names must stay.
  const merged = conflicts.filter((path) => isTestSide(path) && moves.has(path));
  const unread = [...(await analyse('unreadTestFiles', context.sources, base, context.tree)), ...merged];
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
