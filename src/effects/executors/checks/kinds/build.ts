import { withSameAsBase } from '../../../../core/schema/values/base-failures.js';
import { runGate } from '../context/command.js';
import type { Check } from '../context/context.js';
import { failAlike, fromBase } from '../context/on-base.js';
import { passesSecondTry } from '../context/second-try.js';
export const buildCheck: Check<'build'> = async ({ onBase }, context) => {
  const { build } = context.toolchain;
  if (!build) return { status: 'not-applicable', summary: 'no build command' };
  const result = await runGate(build, context);
  if (result.status !== 'failed') return result;
  const flake = await passesSecondTry(result, context, () => runGate(build, context));
  if (flake || onBase === undefined) return flake ?? result;

  const base =
    onBase === context.tree
      ? result
      : await fromBase(context.withTree(onBase, (cwd) => runGate(build, context, { cwd })));
  return base && (await failAlike(context, result, base)) ? withSameAsBase('build', result) : result;
};
