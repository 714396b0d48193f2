import type { CheckOf } from '../../core/checks/definition.js';
import { Finding, fromFindings } from '../../core/checks/result.js';
import { flakyFindings } from '../../core/suites/findings.js';
import { type Retrial, retrialFindings } from '../../core/suites/old-tests.js';
import { matching, ownersOf } from '../../core/suites/owners.js';
import { isTestSide, roleOf } from '../../core/suites/paths.js';
import { type SuiteReport, withFlips } from '../../core/suites/report.js';
import type { FileChange } from '../git/trees.js';
import { oldTestsOn, pathsOf } from '../suites/grafts.js';
import { harnessFindings } from '../suites/harness.js';
import { ignoredFindings } from '../suites/ignored-files.js';
import { oldLintFindings } from '../suites/old-lint.js';
import { failureOutput } from '../suites/output.js';
import { freshSuite, remember, suiteOn } from '../suites/suite-on.js';
import { compareTests } from '../syntax/compare-tests.js';
import type { Check, CheckContext } from './context.js';

const SEVERITIES = Finding.shape.severity.options;

/** Whether the work got to green by changing what judges it. */
export const antiTamperCheck: Check<'anti-tamper'> = async (check, context) => {
  const { trees, sources, tree } = context;
  const changes = await trees.changes(check.base, tree);
  const retrial = await retry(check, context, changes);
  const findings = [
    ...editedRules(check.rules, changes),
    ...(await harnessFindings(trees, check.base, tree)),
    ...(await ignoredFindings(context, check.base)),
    ...retrial.findings,
    ...(await compareTests(sources, check.base, tree, check.changesTests)),
    ...(check.frozen ? await compareTests(sources, check.frozen.tree, tree, check.changesTests) : []),
    ...(await oldLintFindings(context, check.base)),
  ];
  const distinct = [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
  const gravestFirst = distinct.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const result = fromFindings(gravestFirst, "the base's tests and rules still hold");
  const { old } = retrial;
  if (result.status === 'passed' || !old || old.exitCode === 0) return result;
  return { ...result, log: old.log, output: await failureOutput(context.blobs, old) };
};

function editedRules(rules: readonly string[], changes: readonly FileChange[]): Finding[] {
  const message =
    'sets the rules that this work is judged by; undo the edit, or ask a person to `alembic amend` the run';
  const edited = pathsOf(changes).filter((path) => rules.includes(path));
  return edited.map((file) => ({ rule: 'rules-edited', severity: 'error', file, message }));
}

/** Runs the base's tests, fixtures and runner config on the new source, unless that is what the gate just did. */
async function retry(
  { base, changesTests, excuse }: CheckOf<'anti-tamper'>,
  context: CheckContext,
  changes: readonly FileChange[],
): Promise<{ findings: Finding[]; old?: SuiteReport }> {
  const mayRewrite = matching(changesTests);
  const { tree, changesHarness } = await oldTestsOn(context, base, mayRewrite);
  if (tree === context.tree || !(await hasTests(context, base, changes))) return { findings: [] };

  const owners = ownersOf([], excuse);
  const moves = new Map(changes.map(({ status, oldPath, path }) => [oldPath, status === 'deleted' ? undefined : path]));
  const submitted = await suiteOn(context, context.tree, owners);
  const retrial: Retrial = { old: await suiteOn(context, tree, owners), submitted, mayRewrite, moves, changesHarness };
  const findings = retrialFindings(retrial);
  if (findings.length === 0 || retrial.old.exitCode === 0) return { findings };

  // A failure may be chance, so it has to happen twice before anyone is accused.
  const again = await freshSuite(context, tree, owners);
  const old = await remember(context, tree, withFlips(retrial.old, again.report));
  return { findings: [...retrialFindings({ ...retrial, old }), ...flakyFindings(old)], old };
}

/** A project's first tests have no predecessors, and most runners fail when they find none. */
async function hasTests(context: CheckContext, base: string, changes: readonly FileChange[]): Promise<boolean> {
  const addsTests = changes.some(({ status, path }) => status === 'added' && isTestSide(path));
  const files = await context.trees.list(base);
  return files.some((path) => roleOf(path) === 'test' || path.endsWith('.rs')) || !addsTests;
}
