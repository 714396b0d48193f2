import type { Rev } from '../../../core/base/primitives.js';
import type { LandingInput } from '../../../core/engine/effect-input.js';
import type { Site } from '../../store/site/site.js';
import { commitTree, headPinOf } from '../../system/git/commits.js';
import { objectId } from '../../system/git/repo.js';
import { Refused } from '../../system/refused.js';
import { branchMoved, isCheckedOut, shortName } from './branch.js';

/** Compare and swap. The commit is the same on every try, so a try that succeeded before a crash is recognised. */
export async function land({ repo, runId }: Site, landing: LandingInput): Promise<Rev> {
  const { ref, parent, merged, tree, message, author, at } = landing;
  const rev = await commitTree(repo, {
    tree,
    parent: parent.commit,
    merged: merged?.commit,
    message,
    identity: author,
    at,
  });
  const swap = (from: string, accept: number[] = []): Promise<{ code: number }> => {
    const input = `update ${ref} ${rev.commit} ${from}\nupdate ${headPinOf(runId)} ${rev.commit}\n`;
    return repo.gitRaw(['update-ref', '--stdin'], { input, accept });
  };
  const checkedOut = isCheckedOut(repo, ref);
  if (!checkedOut && (await swap(parent.commit, [128])).code === 0) return rev;

  const found = await objectId(repo, ref);
  if (found === rev.commit) return rev;
  if (found !== '' && found !== parent.commit) throw branchMoved(ref, found, parent.commit);
  if (checkedOut) {
    const hint = 'switch to another branch, or look at it with `git switch --detach`';
    throw new Refused(
      'environment',
      `${shortName(ref)} is checked out, and landing would move it under your files`,
      hint,
    );
  }
  await swap(found);
  return rev;
}
