import { roleOf } from '../../core/suites/paths.js';
import { type SuiteReport, withStatus } from '../../core/suites/report.js';
import type { CheckContext } from '../checks/context.js';
import { oldTestsOn } from './grafts.js';
import { runSuite } from './run-suite.js';
import { buildForTests, suiteOn } from './suite-on.js';

const hasPass = (report: SuiteReport): boolean => withStatus(report, 'passed').length > 0;

/**
 * Whether a red run in a scratch copy can be put down to the source. The copy lacks what git ignores in the user's
 * checkout, so if nothing passed there, something else has to.
 */
export async function isRedForCause(context: CheckContext, base: string, red: SuiteReport): Promise<boolean> {
  if (!context.inPlace || hasPass(red)) return true;
  const { trees, tree } = context;
  // Anti-tamper needs this run anyway.
  const old = await oldTestsOn(context, base, () => false);
  const hadTests = (await trees.list(base)).some((path) => roleOf(path) === 'test' || path.endsWith('.rs'));
  if (old.tree !== tree && hadTests && hasPass(await suiteOn(context, old.tree))) return true;

  const files = await trees.list(tree);
  return context.withTree(tree, async (dir) => {
    await buildForTests(context, dir);
    const { report } = await runSuite(context, { dir, files });
    // Another task's tests may keep the suite from passing here, just as they did in the checkout.
    return hasPass(report) || report.exitCode === (await suiteOn(context, tree)).exitCode;
  });
}
