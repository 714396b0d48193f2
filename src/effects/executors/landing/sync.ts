import type { BaseMerge } from '../../../core/schema/events/sync.js';
import type { SyncRequest } from '../../../core/state/model/sync.js';
import type { Site } from '../../store/site/site.js';
import { divergence } from '../../system/git/ancestry.js';
import { commitTree, pin } from '../../system/git/commits.js';
import { mergeTrees } from '../../system/git/merge-trees.js';
import { inProject, resolveRev } from '../../system/git/repo.js';
/** Merges the moved base with the run's head, without a checkout. Returns nothing if there is nothing to merge. */
export async function mergeBase({ repo, runId }: Site, { source, onto }: SyncRequest): Promise<BaseMerge | undefined> {
  const upstream = await resolveRev(repo, source.revision);
  const apart =
    upstream && upstream.commit !== onto.commit ? await divergence(repo, onto.commit, upstream.commit) : undefined;
  // A base that holds the head has had the run's branch merged into it already.
  if (!upstream || !apart?.behind || (apart.ahead === 0 && !source.ordered)) return undefined;
  const { tree, conflicts } = await mergeTrees(repo, onto.commit, upstream.commit);
  const rev = await commitTree(repo, {
    tree,
    parent: onto.commit,
    merged: upstream.commit,
    message: `Merge ${source.name}`,
  });
  await pin(repo, runId, 'sync', rev);
  return { upstream, rev, conflicts: conflicts.map((path) => inProject(repo, path)) };
}
