import { fitResult, stillPass } from '../../../../core/analysis/suites/fit.js';
import type { Check, CheckContext } from '../context/context.js';
import { suiteOn } from '../suites/suite-on.js';
import { analyse } from '../syntax/analyse.js';

export const fitCheck: Check<'fit'> = async ({ base }, context) => {
  const suspicions = await analyse('suspicionsOf', context.sources, base, context.tree);
  const { unfitted } = suspicions;
  return fitResult(suspicions, unfitted !== undefined && (await passesWith(unfitted, context)));
};

/** Whether every test that passes still does with these files in place. */
async function passesWith(files: ReadonlyMap<string, string>, context: CheckContext): Promise<boolean> {
  const submitted = await suiteOn(context, context.tree);
  return stillPass(submitted, await suiteOn(context, await context.trees.write(context.tree, files)));
}
