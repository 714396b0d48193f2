import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Rev } from '../../core/primitives.js';
import type { LandingInput } from '../../core/requests/effect.js';
import { readIfPresent } from '../files.js';
import { commitTree } from '../git/commits.js';
import type { Repo } from '../git/repo.js';
import { Refused } from '../refused.js';
import type { Site } from '../site.js';

export function isCheckedOut({ commonDir }: Repo, ref: string): boolean {
  const worktrees = join(commonDir, 'worktrees');
  const linked = existsSync(worktrees) ? readdirSync(worktrees).map((name) => join(worktrees, name)) : [];
  return [commonDir, ...linked].some((dir) => readIfPresent(join(dir, 'HEAD'))?.trim() === `ref: ${ref}`);
}

/** Compare and swap. The commit is the same on every try, which is how a try that a crash hid is recognised. */
export async function land({ repo }: Site, { ref, parent, tree, message, author, at }: LandingInput): Promise<Rev> {
  const rev = await commitTree(repo, { tree, parent: parent.commit, message, identity: author, at });
  const branch = ref.replace(/^refs\/(heads\/)?/, '');
  const checkedOut = isCheckedOut(repo, ref);
  if (!checkedOut && (await repo.gitRaw(['update-ref', ref, rev.commit, parent.commit], { accept: [128] })).code === 0)
    return rev;

  const current = await repo.git(['rev-parse', '--quiet', '--verify', ref], { accept: [1] });
  if (current === rev.commit) return rev;
  if (current !== '' && current !== parent.commit) {
    const hint = `keep your commits on a branch of your own, then put it back: git update-ref ${ref} ${parent.commit}`;
    throw new Refused(
      'environment',
      `${branch} was moved to ${current.slice(0, 12)} by something other than this run`,
      hint,
    );
  }
  if (checkedOut) {
    const hint = 'switch to another branch, or look at it with `git switch --detach`';
    throw new Refused('environment', `${branch} is checked out, and landing would move it under your files`, hint);
  }
  await repo.git(['update-ref', ref, rev.commit, current]);
  return rev;
}
