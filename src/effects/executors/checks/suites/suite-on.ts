import type { Owners } from '../../../../core/analysis/paths/owners.js';
import { filesToSetAside, withSetAside } from '../../../../core/analysis/suites/excuse.js';
import { SuiteReport } from '../../../../core/analysis/suites/report.js';
import { parseJson } from '../../../../core/base/json.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import type { CheckContext } from '../context/context.js';
import { withoutFiles } from './grafts.js';
import { runSuite, type SuiteTools } from './run-suite.js';

/** The per-test results of a tree. Its suite runs only if no earlier check has run it. */
export async function suiteOn(context: CheckContext, tree: string, owners?: Owners): Promise<SuiteReport> {
  const known = await knownSuite(context, tree);
  if (known) return known;
  const { report } = await freshSuite(context, tree, owners);
  return remember(context, tree, report);
}

export async function knownSuite(context: CheckContext, tree: string): Promise<SuiteReport | undefined> {
  const blob = context.suites.get(tree);
  const report = blob === undefined ? undefined : parseJson(SuiteReport, await context.blobs.text(blob));
  // An amendment may have changed the test command since the report was made.
  return report?.command.join('\0') === context.toolchain.test.join('\0') ? report : undefined;
}

export async function remember(context: CheckContext, tree: string, report: SuiteReport): Promise<SuiteReport> {
  context.suites.set(tree, await context.blobs.put(JSON.stringify(report)));
  return report;
}

/**
 * Runs the suite even if a report is known. If other tasks' tests kept the rest from running, it runs again without
 * them.
 */
export async function freshSuite(
  context: CheckContext,
  tree: string,
  owners?: Owners,
): Promise<{ gate: CheckResult; report: SuiteReport }> {
  const files = await context.trees.list(tree);
  const { gate, report } = await inBuiltTree(context, tree, (dir) => runSuite(context, { dir, files }));
  const aside = owners && gate.status === 'failed' && !gate.signal ? filesToSetAside(report, files, owners) : [];
  if (aside.length === 0) return { gate, report };
  const without = await freshSuite(context, await withoutFiles(context.trees, tree, aside));
  return { gate, report: withSetAside(report, without.report, aside) };
}

export function inBuiltTree<T>(context: CheckContext, tree: string, use: (dir: string) => Promise<T>): Promise<T> {
  if (tree === context.tree) return use(context.dir);
  return context.withTree(tree, async (dir) => {
    await buildForTests(context, dir);
    return use(dir);
  });
}

const MAKES_NOTHING_FOR_TESTS = /^(?:go build|cargo (?:leptos )?build|trunk build)\b|-m compileall\b/;

/**
 * A failure is not judged here: new tests may well not compile against old source, and the run will show it.
 * Returns whether there was anything to build.
 */
export async function buildForTests(
  { toolchain, processes, timeoutSeconds }: SuiteTools,
  dir: string,
): Promise<boolean> {
  if (!toolchain.build || MAKES_NOTHING_FOR_TESTS.test(toolchain.build.join(' '))) return false;
  await processes.run({ argv: toolchain.build, cwd: dir, timeoutSeconds });
  return true;
}
