import type { Repo } from './repo.js';
/** How many commits each has that the other lacks. `undefined` if either is missing, or they share no history. */
export async function divergence(
  repo: Repo,
  ours: string,
  theirs: string,
): Promise<{ ahead: number; behind: number } | undefined> {
  const [shared, counts] = await Promise.all([
    repo.git(['merge-base', '--end-of-options', ours, theirs], { accept: [1, 128] }),
    repo.git(['rev-list', '--left-right', '--count', '--end-of-options', `${ours}...${theirs}`, '--'], {
      accept: [128],
    }),
  ]);
  const [ahead = 0, behind = 0] = counts.split('\t').map(Number);
  return shared ? { ahead, behind } : undefined;
}

/** The ref of the branch that is checked out, if one is. */
export async function currentBranch(repo: Repo): Promise<string | undefined> {
  return (await repo.git(['symbolic-ref', '--quiet', 'HEAD'], { accept: [1] })) || undefined;
}
