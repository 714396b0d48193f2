import { asFlake } from '../../../../core/analysis/check-runs.js';
import { isByProduct } from '../../../../core/analysis/drift.js';
import { TIMEOUT_EXIT_CODE } from '../../../../core/schema/values/base-failures.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import type { CheckContext } from './context.js';
/**
 * Runs a failed gate again from a clean start, and returns its result if it now passes. A failure would cost a call of
 * one of our agents. An agent in an editor is waiting for the answer, and can ask again by itself.
 */
export async function passesSecondTry(
  first: CheckResult,
  context: CheckContext,
  again: () => Promise<CheckResult>,
): Promise<CheckResult | undefined> {
  if (first.status !== 'failed' || first.exitCode === TIMEOUT_EXIT_CODE || context.checkout || context.hasFailed)
    return undefined;
  // The reset would hide that a gate rewrote the tree.
  if ((await context.changedFiles()).some((path) => !isByProduct(path))) return undefined;
  const { wasStale } = await context.reset();
  const second = await again();
  if (second.status !== 'passed') return undefined;
  return wasStale ? second : asFlake(first, second);
}
