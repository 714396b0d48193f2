// A selected run can only let work pass. Whatever it would hold against the work, its caller asks of the whole suite.

import { roleOf } from '../../../../core/analysis/paths/paths.js';
import type { SuiteReport } from '../../../../core/analysis/suites/report.js';
import { filesOf, isPerTest } from '../../../../core/analysis/suites/report.js';
import {
  agreesWith,
  composeReport,
  isWorthSelecting,
  maySelect,
  type Selection,
  selectTests,
  sharesProcess,
} from '../../../../core/analysis/suites/selection.js';
import type { CheckContext } from '../context/context.js';
import { analyse } from '../syntax/analyse.js';
import { pathsOf, withoutFiles } from './grafts.js';
import { runSuite } from './run-suite.js';
import { scriptsOf } from './script-texts.js';
import { buildForTests, inBuiltTree, knownSuite } from './suite-on.js';

interface Comparison {
  /** The tree from before the work. */
  readonly base: string;
  /** The base or the subject, whose source `tree` has. */
  readonly like: string;
  readonly tree: string;
}

interface Plan extends Selection {
  readonly known: SuiteReport;
  readonly onBase: SuiteReport | undefined;
  readonly submitted: SuiteReport;
}

async function planRun(context: CheckContext, { base, like, tree }: Comparison): Promise<Plan | undefined> {
  const { trees } = context;
  const [onBase, submitted] = await Promise.all([knownSuite(context, base), knownSuite(context, context.tree)]);
  const known = like === base ? onBase : submitted;
  if (!known || !submitted || submitted.stopped || context.suites.has(tree)) return undefined;
  const changed = pathsOf(await trees.changes(like, tree));
  const testFiles = filesOf([...submitted.tests, ...(onBase?.tests ?? [])]);
  if (!maySelect(known, { changed, testFiles })) return undefined;

  const files = await trees.list(tree);
  const isCode = (path: string): boolean => ['test', 'harness'].includes(roleOf(path));
  const texts = await trees.readMany(tree, files.filter(isCode));
  const { scripts } = scriptsOf(context.toolchain, { dir: context.dir, files: await trees.list(context.tree) });
  const selection = selectTests({ changed, testFiles, texts, scripts });
  if (!selection) return undefined;
  const settings = [scripts, ...[...texts].flatMap(([path, text]) => (roleOf(path) === 'harness' ? text : []))];
  if (
    sharesProcess(submitted, settings.join('\n')) &&
    (await analyse('mayReachOtherTests', context.sources, base, context.tree))
  )
    return undefined;
  return { ...selection, known, onBase, submitted };
}

/** Runs the selected files of `tree`, and returns their results if they are those in `expected`. */
async function runIfAgrees(
  context: CheckContext,
  tree: string,
  plan: Plan,
  expected: SuiteReport,
): Promise<SuiteReport | undefined> {
  const reduced = await withoutFiles(context.trees, tree, plan.leftOut);
  const files = await context.trees.list(reduced);
  return context.withTree(reduced, async (dir) => {
    const run = async (): Promise<SuiteReport | undefined> => {
      const { report } = await runSuite(context, { dir, files }, { selected: [...plan.selected] });
      return agreesWith(report, expected, plan) ? report : undefined;
    };
    // Many suites read the source, and not what the build makes of it.
    return (await run()) ?? ((await buildForTests(context, dir)) ? run() : undefined);
  });
}

/** The subject's tests on the source of `base`, which `tree` holds. Undefined if the whole suite has to run. */
export async function selectedOnOldSource(
  context: CheckContext,
  base: string,
  tree: string,
): Promise<SuiteReport | undefined> {
  const plan = await planRun(context, { base, like: base, tree });
  if (!plan || !isWorthSelecting(plan, plan.submitted)) return undefined;
  const reduced = await withoutFiles(context.trees, tree, plan.leftOut);
  const files = await context.trees.list(reduced);
  const { report } = await inBuiltTree(context, reduced, (dir) =>
    runSuite(context, { dir, files }, { selected: [...plan.selected] }),
  );
  // A test may be red only because it ran without the others. It would then be red on the new source too.
  const isTrusted =
    agreesWith(report, plan.submitted, plan) || (await runIfAgrees(context, context.tree, plan, plan.submitted));
  return isTrusted ? composeReport(plan.known, plan, report) : undefined;
}

/** The tests of `base` on the subject's source, which `tree` holds. Undefined if the whole suite has to run. */
export async function selectedOldTests(
  context: CheckContext,
  base: string,
  tree: string,
): Promise<SuiteReport | undefined> {
  const plan = await planRun(context, { base, like: context.tree, tree });
  if (!plan) return undefined;
  const files = await context.trees.list(tree);
  if (!files.some((path) => plan.selected.has(path))) return composeReport(plan.known, plan);
  const { onBase } = plan;
  if (!onBase || !isPerTest(onBase) || onBase.stopped || !isWorthSelecting(plan, plan.submitted)) return undefined;
  const report = await runIfAgrees(context, tree, plan, onBase);
  return report && composeReport(plan.known, plan, report);
}
