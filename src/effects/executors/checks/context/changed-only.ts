import { asksGit, probesFor, viewFor } from '../../../../core/analysis/git-calls.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { stopsChecking } from '../../../../core/schema/values/check-result.js';
import type { CheckContext } from './context.js';
import { watchGit } from './git-calls.js';

type Gate = (context: CheckContext) => Promise<CheckResult>;

/**
 * Runs a gate with the work committed, as in a fresh clone. If it passes, but asked git what is uncommitted, it must
 * also pass with the work uncommitted, as in the user's checkout. No single state of git suits both kinds of gate.
 */
export async function runInBothViews(gate: Gate, context: CheckContext, base: string): Promise<CheckResult> {
  if (base === context.tree) return gate(context);
  const { result: committed, calls } = await watchGit(context, gate);
  if (stopsChecking(committed) || !asksGit(calls)) return committed;
  const changed = (await context.trees.changes(base, context.tree)).map(({ path }) => path);
  const view = viewFor(calls, changed);
  if (!view) return committed;

  const suites = new Map(context.suites);
  const uncommitted = await context.git.uncommitted(base, view, (showAgain) =>
    gate({ ...context, suites, reset: () => context.reset().finally(showAgain) }),
  );
  if (uncommitted.status === 'failed' && stopsChecking(uncommitted)) {
    // The gate may need a clean checkout, or fail when it is run twice. Neither is the work's fault.
    const control = await context.git.withFiles(probesFor(calls, changed), view, () =>
      gate({ ...context, suites: new Map(context.suites), reset: async () => ({ wasStale: false }) }),
    );
    if (control.status === 'failed' && stopsChecking(control)) return committed;
  }
  for (const [tree, report] of suites) context.suites.set(tree, report);
  return uncommitted;
}
