import { withSide } from '../../../../core/analysis/conflicts.js';
import { matching, ownersOf } from '../../../../core/analysis/paths/owners.js';
import { isTestSide } from '../../../../core/analysis/paths/paths.js';
import { antiTamperResult, editedRules, findingsOfSides } from '../../../../core/analysis/suites/anti-tamper.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { Check, CheckContext } from '../context/context.js';
import { pathsOf } from '../suites/grafts.js';
import { harnessFindings } from '../suites/harness.js';
import { oldLintFindings } from '../suites/old-lint.js';
import { type Comparison, rerunOldTests } from '../suites/old-tests.js';
import { failureOutput } from '../suites/output.js';
import { withPulled } from '../suites/pulled.js';
import { expectedFileFindings, suppressionFindings, thresholdFindings } from '../suites/put-back.js';
import { droppedRequirementFindings } from '../suites/requirements.js';
import { analyse } from '../syntax/analyse.js';

/** Checks whether the work passes only because it changed the tests or the checks. */
export const antiTamperCheck: Check<'anti-tamper'> = async (check, context) => {
  const base = await withPulled(context, check.base, check.pulled, { untouched: true });
  const compared: Comparison[] = [];
  for (const side of await sidesOf(context, base, check.conflicts)) compared.push(await compare(check, context, side));
  const result = antiTamperResult(findingsOfSides(compared.map(({ findings }) => findings)), check);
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
  const rerun = await rerunOldTests({ ...check, base }, context);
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
