import { withSameAsBase } from '../../../../core/schema/values/base-failures.js';
import { runGate } from '../context/command.js';
import type { Check } from '../context/context.js';
import { failedRuns, failsAsOneOf, runsOnBase } from '../context/on-base.js';
import { passesSecondTry } from '../context/second-try.js';

export const buildCheck: Check<'build'> = async (check, context) => {
  const { build } = context.toolchain;
  if (!build) return { status: 'not-applicable', summary: 'no build command' };
  const result = await runGate(build, context);
  if (result.status !== 'failed') return result;
  const flake = await passesSecondTry(result, context, () => runGate(build, context));
  if (flake) return flake;

  const runs = await runsOnBase(check, async (tree) =>
    tree === context.tree ? result : context.withTree(tree, (cwd) => runGate(build, context, { cwd })),
  );
  return (await failsAsOneOf(context, result, failedRuns(runs))) ? withSameAsBase('build', result) : result;
};
