import type { Repo } from './repo.js';
import { splitNul } from './repo.js';
/** Merges two commits without a checkout. In the tree, the files in conflict hold git's markers. */
export async function mergeTrees(
  repo: Repo,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts: string[] }> {
  const flags = ['--write-tree', '--name-only', '--no-messages', '-z'];
  const [tree, ...conflicts] = splitNul(await repo.git(['merge-tree', ...flags, ours, theirs], { accept: [1] }));
  if (tree === undefined) throw new Error(`git merge-tree gave no tree for ${theirs}`);
  return { tree, conflicts };
}
