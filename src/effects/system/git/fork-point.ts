import type { Rev } from '../../../core/base/primitives.js';
import { Refused } from '../refused.js';
import { type Repo, resolveRev } from './repo.js';

/** Where HEAD left the `--base` that a user named. What that branch has gained since is no part of this change. */
export async function forkPoint(repo: Repo, name: string): Promise<Rev> {
  const named = await resolveRev(repo, name);
  if (!named) {
    const hint = 'name a branch, a tag or a commit; in CI, fetch the base branch with its history first';
    throw new Refused('bad-input', `--base "${name}" is not a commit of this repository`, hint);
  }
  const fork = await repo.git(['merge-base', named.commit, 'HEAD'], { accept: [1] });
  return (fork && (await resolveRev(repo, fork))) || named;
}
