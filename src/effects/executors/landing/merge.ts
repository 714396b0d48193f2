import type { Labels } from '../../../core/analysis/conflicts.js';
import { combineEntries, isDocument } from '../../../core/analysis/conflicts.js';
import type { MergeOutcome } from '../../../core/schema/events/landing.js';
import type { EffectRequest } from '../../../core/state/model/effect.js';
import type { Site } from '../../store/site/site.js';
import { commitTree, pin } from '../../system/git/commits.js';
import { withIndexInfo } from '../../system/git/edit-tree.js';
import type { Repo } from '../../system/git/repo.js';
import { inProject, splitNul } from '../../system/git/repo.js';

/** The file's entry for `update-index`, with both sides' lines, if its conflicts are only entries added to a list. */
async function combinedEntry(repo: Repo, tree: string, path: string, labels: Labels): Promise<string | undefined> {
  const listed = await repo.git(['--literal-pathspecs', 'ls-tree', '--full-tree', '-z', tree, '--', path]);
  const [, mode, blob] = /^(100\d+) blob (\w+)/.exec(listed) ?? [];
  if (!blob) return undefined;
  // Latin-1 gives every byte back as it was, whatever the file's encoding.
  const text = combineEntries((await repo.gitRaw(['cat-file', 'blob', blob])).stdout.toString('latin1'), labels);
  if (text === undefined) return undefined;
  const id = await repo.git(['hash-object', '-w', '--stdin'], { input: Buffer.from(text, 'latin1') });
  return `${mode} ${id}\t${path}\0`;
}

/** Puts work that began at `base` on top of `onto`, without a checkout. */
export async function merge(
  { repo, runId }: Site,
  { task, base, onto, work }: Extract<EffectRequest, { kind: 'merge' }>,
): Promise<MergeOutcome> {
  // Git before 2.40 cannot be told the merge base, so both sides are made children of it.
  const theirs = await commitTree(repo, { tree: onto.tree, parent: base.commit, message: 'Landed meanwhile' });
  const command = [
    '-c',
    'merge.conflictStyle=diff3',
    'merge-tree',
    '--write-tree',
    '--name-only',
    '--no-messages',
    '-z',
  ];
  const { code, stdout } = await repo.gitRaw([...command, theirs.commit, work.commit], { accept: [1] });
  const [marked, ...paths] = splitNul(stdout.toString());
  if (marked === undefined) throw new Error(`git merge-tree gave no tree for ${work.commit}`);

  const labels = { landed: theirs.commit, work: work.commit };
  const entries = new Map<string, string>();
  for (const path of paths.filter(isDocument)) {
    const entry = await combinedEntry(repo, marked, path, labels);
    if (entry) entries.set(path, entry);
  }
  const tree = entries.size > 0 ? await withIndexInfo(repo, marked, [...entries.values()].join('')) : marked;
  const rev = await commitTree(repo, { tree, parent: onto.commit, message: `Merge of ${task}` });
  await pin(repo, runId, `${task}/merge`, rev);

  const conflicts = paths.filter((path) => !entries.has(path)).map((path) => inProject(repo, path));
  if (code !== 0 && (conflicts.length > 0 || entries.size === 0)) return { conflicts, marked: rev };
  return entries.size > 0 ? { rev, combined: [...entries.keys()].map((path) => inProject(repo, path)) } : { rev };
}
