import type { MergeOutcome } from '../../../core/schema/events/landing.js';
import type { EffectRequest } from '../../../core/state/model/effect.js';
import type { Site } from '../../store/site/site.js';
import { commitTree, pin } from '../../system/git/commits.js';
import { splitNul } from '../../system/git/repo.js';

/** Puts work that began at `base` on top of `onto`, without a checkout. */
export async function merge(
  { repo, runId }: Site,
  { task, base, onto, work }: Extract<EffectRequest, { kind: 'merge' }>,
): Promise<MergeOutcome> {
  // Git before 2.40 cannot be told the merge base, so both sides are made children of it.
  const theirs = await commitTree(repo, { tree: onto.tree, parent: base.commit, message: 'Landed meanwhile' });
  const flags = ['--write-tree', '--name-only', '--no-messages', '-z'];
  const { code, stdout } = await repo.gitRaw(['merge-tree', ...flags, theirs.commit, work.commit], { accept: [1] });
  const [tree, ...conflicts] = splitNul(stdout.toString());
  if (tree === undefined) throw new Error(`git merge-tree gave no tree for ${work.commit}`);
  if (code !== 0) return { conflicts };
  const rev = await commitTree(repo, { tree, parent: onto.commit, message: `Merge of ${task}` });
  await pin(repo, runId, `${task}/merge`, rev);
  return { rev };
}
