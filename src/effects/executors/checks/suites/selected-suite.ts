// A selected run can only let work pass. Whatever it would hold against the work, its caller asks of the whole suite.

import { roleOf } from '../../../../core/analysis/paths/paths.js';
import type { SuiteReport } from '../../../../core/analysis/suites/report.js';
import {
  agreesWith,
  composeReport,
  expectedOfOldTests,
  expectedOnOldSource,
  filesTurnedGreen,
  isolatesFiles,
  maySelect,
  type Plan,
  selectTests,
  testFilesIn,
} from '../../../../core/analysis/suites/selection.js';
import type { CheckContext } from '../context/context.js';
import { ALSO_CONFIGURES_TESTS, pathsOf, withoutFiles } from './grafts.js';
import { runSuite } from './run-suite.js';
import { scriptsOf } from './script-texts.js';
import { buildForTests, knownSuite } from './suite-on.js';

const isSettings = (path: string): boolean => roleOf(path) === 'harness' || ALSO_CONFIGURES_TESTS.test(path);

interface Comparison {
  /** The tree from before the work. */
  readonly base: string;
  /** The base or the subject, whose source `tree` has. */
  readonly like: string;
  readonly tree: string;
}

export interface SelectedRun {
  /** For the whole suite. */
  readonly report: SuiteReport;
  readonly agrees: boolean;
}

async function planRun(context: CheckContext, { base, like, tree }: Comparison): Promise<Plan | undefined> {
  const { trees } = context;
  const [onBase, submitted] = await Promise.all([knownSuite(context, base), knownSuite(context, context.tree)]);
  const known = like === base ? onBase : submitted;
  if (!known || !submitted || submitted.stopped) return undefined;
  const changed = [...pathsOf(await trees.changes(like, tree)), ...filesTurnedGreen(known, submitted)];
  const testFiles = testFilesIn([...submitted.tests, ...(onBase?.tests ?? [])]);
  if (!maySelect(known, { changed, testFiles })) return undefined;

  const files = await trees.list(tree);
  const isCode = (path: string): boolean => roleOf(path) === 'test' || isSettings(path);
  const texts = await trees.readMany(tree, files.filter(isCode));
  const { scripts } = scriptsOf(context.toolchain, { dir: context.dir, files: await trees.list(context.tree) });
  const selection = selectTests({ changed, testFiles, texts, scripts });
  return selection && { ...selection, known, onBase, submitted };
}

/** Whether the runners that made this report keep the subject's test files apart. */
export async function runsFilesApart(context: CheckContext, report: SuiteReport): Promise<boolean> {
  const { trees, tree, toolchain, dir } = context;
  const files = await trees.list(tree);
  const settings = await trees.readMany(tree, files.filter(isSettings));
  return isolatesFiles(report, [scriptsOf(toolchain, { dir, files }).scripts, ...settings.values()].join('\n'));
}

/** Runs the selected files of `tree`, and says whether their results are those in `expected`. */
async function runSelected(
  context: CheckContext,
  tree: string,
  plan: Plan,
  expected: SuiteReport,
  { buildsFirst = false } = {},
): Promise<SelectedRun> {
  const reduced = await withoutFiles(context.trees, tree, plan.leftOut);
  const files = await context.trees.list(reduced);
  return context.withTree(reduced, async (dir) => {
    const run = async (): Promise<SelectedRun> => {
      const { report } = await runSuite(context, { dir, files }, { selected: [...plan.selected] });
      return { report: composeReport(plan.known, plan, report), agrees: agreesWith(report, expected, plan) };
    };
    // Many suites read the source, and not what the build makes of it.
    const unbuilt = buildsFirst ? undefined : await run();
    if (unbuilt?.agrees) return unbuilt;
    const isBuilt = await buildForTests(context, dir);
    return unbuilt && !isBuilt ? unbuilt : run();
  });
}

/** The subject's tests on the source of `base`, which `tree` holds. Undefined if the whole suite has to run. */
export async function selectedOnOldSource(
  context: CheckContext,
  base: string,
  tree: string,
): Promise<SuiteReport | undefined> {
  const plan = context.suites.has(tree) ? undefined : await planRun(context, { base, like: base, tree });
  const expected = plan && expectedOnOldSource(plan);
  if (!expected) return undefined;
  const { report, agrees } = await runSelected(context, tree, plan, expected, { buildsFirst: true });
  // A test may be red only because it ran without the others. It would then be red on the new source too.
  return agrees || (await runSelected(context, context.tree, plan, expected)).agrees ? report : undefined;
}

/** The tests of `base` on the subject's source, which `tree` holds. It agrees if they do as on the base. */
export async function selectedOldTests(
  context: CheckContext,
  base: string,
  tree: string,
): Promise<SelectedRun | undefined> {
  const plan = await planRun(context, { base, like: context.tree, tree });
  if (!plan) return undefined;
  const files = await context.trees.list(tree);
  if (!files.some((path) => plan.selected.has(path))) return { report: composeReport(plan.known, plan), agrees: true };
  const expected = expectedOfOldTests(plan);
  return expected && runSelected(context, tree, plan, expected);
}
