import { roleOf } from '../../core/suites/paths.js';
import { type SuiteReport, withStatus } from '../../core/suites/report.js';
import type { CheckContext } from '../checks/context.js';
import { oldTestsOn } from './grafts.js';
import { suiteInFreshCopy, suiteOn } from './suite-on.js';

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

  const { report } = await suiteInFreshCopy(context);
  // Another task's tests may keep the suite from passing here, just as they did in the checkout.
  return hasPass(report) || report.exitCode === (await suiteOn(context, tree)).exitCode;
}
