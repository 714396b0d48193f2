import { plural } from '../../../../core/base/text.js';
import type { Delivery } from '../../../../core/engine/workflow-input.js';
import type { PublishOutcome } from '../../../../core/schema/events/publishing.js';
import { runDirOf } from '../../../store/runs/store.js';
import { readEntries, readSummary } from '../../../store/runs/summary.js';
import type { EffectContext } from '../../../store/site/site.js';
import { Refused } from '../../../system/refused.js';
import { openPullRequest, planPullRequest } from './open.js';

/** A pull request is looked up by its branch first, so a try after a crash opens no second one. */
export async function publishAsPullRequest(
  { site, terms, signal }: EffectContext,
  { course, upstream }: Delivery<'pull-request'>,
): Promise<PublishOutcome> {
  const { repo, root, env, runId } = site;
  const caller = { root, env, signal, timeoutSeconds: terms.timeoutSeconds };
  try {
    const summary = await readSummary(repo, runId, readEntries(runDirOf(root, runId)));
    const plan = await planPullRequest(repo, caller, summary, { upstream });
    // Whoever agreed to publish the run was not shown these.
    if (plan.needsPush && plan.unpushed > 0) {
      const reason = `the push would also publish ${plural(plan.unpushed, 'commit')} of yours that no remote has`;
      return {
        is: 'failed',
        reason,
        hint: 'push them yourself and resume, or resume with --offline and use `alembic pr`',
      };
    }
    return { is: 'published', course, location: await openPullRequest(caller, plan) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const hint = `${error.refusal.hint}; a resume tries again, and one with --offline does without`;
    return { is: 'failed', reason: error.refusal.message, hint };
  }
}
