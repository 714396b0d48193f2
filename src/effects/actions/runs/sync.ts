import { findSyncFault } from '../../../core/engine/steering.js';
import { branchOf } from '../../../core/lifecycle/landing/commit.js';
import type { BaseMoved } from '../../../core/reports/views/report.js';
import { upstreamName } from '../../../core/state/selectors/sync.js';
import type { Run } from '../../store/runs/run.js';
import { requireAllowed, submitCommand } from '../../store/runs/run.js';
import { divergence } from '../../system/git/ancestry.js';
import { openRepo, resolveRev } from '../../system/git/repo.js';
import { Refused, unlessRefused } from '../../system/refused.js';
/** How far the branch that the run began on has moved past the run's own. Once it holds the run's work, it has not. */
export async function findBaseMove({ project, state }: Pick<Run, 'project' | 'state'>): Promise<BaseMoved | undefined> {
  const { upstream, head, base, outcome } = state;
  if (upstream === undefined || outcome?.status === 'CANCELLED') return undefined;
  const repo = await openRepo(project.root).catch((error: unknown) => {
    // A journal can be read where there is no repository.
    if (!(error instanceof Refused)) throw error;
  });
  const apart = repo ? await divergence(repo, head.commit, upstream) : undefined;
  const isMerged = apart?.ahead === 0 && (head.commit !== base.commit || outcome !== undefined);
  return apart?.behind && !isMerged ? { branch: upstreamName(upstream), commits: apart.behind } : undefined;
}

/** Orders the merge, which whoever drives the run carries out. Returns why there is nothing to merge, if so. */
export async function orderSync(run: Run, onto: string | undefined): Promise<string | undefined> {
  const { state } = run;
  requireAllowed(run.project, state.id, 'sync');
  unlessRefused(findSyncFault(state));
  const revision = onto ?? state.upstream;
  if (revision === undefined)
    throw new Refused('bad-input', `run ${state.id} does not know the branch that it began on`, 'name one with --onto');
  const name = upstreamName(revision);
  const repo = await openRepo(run.project.root);
  const rev = await resolveRev(repo, revision);
  if (!rev) throw new Refused('bad-input', `there is no commit "${name}"`, 'fetch it, or name another with --onto');
  const apart = await divergence(repo, state.head.commit, rev.commit);
  if (!apart) {
    const hint = 'name another with --onto; a shallow clone needs `git fetch --unshallow`';
    throw new Refused('bad-input', `${name} shares no history with ${branchOf(state)}`, hint);
  }
  if (apart.behind === 0) return `${branchOf(state)} already holds all of ${name}`;
  if (apart.ahead === 0 && state.outcome?.status === 'DONE') return `${name} already holds all of ${branchOf(state)}`;
  await submitCommand(run, { type: 'sync', data: { name, commit: rev.commit } });
  return undefined;
}
