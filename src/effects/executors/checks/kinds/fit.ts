import { outcomesIn, withStatus } from '../../../../core/analysis/suites/report.js';
import { type Finding, fromFindings } from '../../../../core/schema/values/check-result.js';
import type { Check, CheckContext } from '../context/context.js';
import { suiteOn } from '../suites/suite-on.js';
import { suspicionsOf } from '../syntax/suspicions.js';

export const fitCheck: Check<'fit'> = async ({ base }, context) => {
  const { fitted, unfitted, others } = await suspicionsOf(context.sources, base, context.tree);
  const isCleared = unfitted !== undefined && (await passesWith(unfitted, context));
  const findings = [...(isCleared ? fitted.map(cleared) : fitted), ...others];
  return fromFindings(findings, 'nothing in the changed source is fitted to the tests');
};

/** Whether every test that passes still does with these files in place. */
async function passesWith(files: ReadonlyMap<string, string>, context: CheckContext): Promise<boolean> {
  const passing = withStatus(await suiteOn(context, context.tree), 'passed');
  const outcomeOf = outcomesIn(await suiteOn(context, await context.trees.write(context.tree, files)));
  return passing.length > 0 && passing.every((test) => outcomeOf(test) === 'passed');
}

function cleared(finding: Finding): Finding {
  const message = "this case names a test's input, but the tests also pass without it";
  return { ...finding, severity: 'note', message };
}
