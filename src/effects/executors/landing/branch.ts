import { join } from 'node:path';
import { runRef } from '../../../core/lifecycle/landing/commit.js';
import type { State } from '../../../core/state/model/state.js';
import { allPending } from '../../../core/state/selectors/effects.js';
import { pathsIn, readIfPresent } from '../../system/files.js';
import { objectId, type Repo } from '../../system/git/repo.js';
import { Refused } from '../../system/refused.js';

export const shortName = (ref: string): string => ref.replace(/^refs\/(heads\/)?/, '');

export function isCheckedOut({ commonDir }: Repo, ref: string): boolean {
  const linked = pathsIn(join(commonDir, 'worktrees'));
  return [commonDir, ...linked].some((dir) => readIfPresent(join(dir, 'HEAD'))?.trim() === `ref: ${ref}`);
}

export function branchMoved(ref: string, found: string, expected: string): Refused {
  const commit = found.slice(0, 12);
  return new Refused(
    'environment',
    `${shortName(ref)} was moved to ${commit} by something other than this run`,
    `keep that on a branch of your own (git switch -c NAME ${commit}), then put it back: git update-ref ${ref} ${expected}`,
  );
}

/** Recreates a deleted branch, and refuses one that was moved. A pending landing handles both itself. */
export async function requireBranch(repo: Repo, state: State): Promise<void> {
  if (allPending(state).some(({ request }) => request.kind === 'landing')) return;
  const ref = runRef(state);
  const found = await objectId(repo, ref);
  if (found === '') await repo.git(['update-ref', ref, state.head.commit, '']);
  else if (found !== state.head.commit) throw branchMoved(ref, found, state.head.commit);
}
