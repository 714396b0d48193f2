import type { Rev } from '../../../core/base/primitives.js';
import type { LandingInput } from '../../../core/engine/effect-input.js';
import type { EffectContext } from '../../store/site/site.js';
import { commitTree, headPinOf } from '../../system/git/commits.js';
import { signsCommits } from '../../system/git/habits.js';
import type { Repo } from '../../system/git/repo.js';
import { objectId } from '../../system/git/repo.js';
import { Refused } from '../../system/refused.js';
import { branchMoved, isCheckedOut, shortName } from './branch.js';

type LandingContext = Pick<EffectContext, 'site' | 'signal'>;

const SIGNING_HINT =
  'your git config asks for signed commits: unlock the key, or set commit.gpgSign to false, then resume';

async function commitFor({ site: { repo }, signal }: LandingContext, landing: LandingInput): Promise<Rev> {
  const { ref, parent, merged, tree, message, author, at } = landing;
  const parts = { tree, parent: parent.commit, merged: merged?.commit, message, identity: author, at };
  if (!ref.startsWith('refs/heads/') || !(await signsCommits(repo))) return commitTree(repo, parts);
  return commitTree(repo, { ...parts, signing: signal }).catch((error: unknown) => {
    throw error instanceof Refused ? new Refused('environment', error.message, SIGNING_HINT) : error;
  });
}

/** A try before a crash may have made this commit. A signature differs each time, so it is known by what it holds. */
async function isLanded(repo: Repo, found: string, { parent, merged, tree, message }: LandingInput): Promise<boolean> {
  if (found === '' || found === parent.commit) return false;
  const text = await repo.git(['cat-file', 'commit', found], { accept: [128] });
  const parents = [parent, ...(merged ? [merged] : [])].map(({ commit }) => `parent ${commit}\n`).join('');
  return (
    text.startsWith(`tree ${tree}\n${parents}author `) && text.endsWith(message.trimEnd().split('\n').at(-1) ?? '')
  );
}

/** Compare and swap. */
export async function land(context: LandingContext, landing: LandingInput): Promise<Rev> {
  const { repo, runId } = context.site;
  const { ref, parent, tree } = landing;
  const rev = await commitFor(context, landing);
  // Not in batch mode, which would give every entry of the branch's reflog one time.
  const swap = (from: string, accept: number[] = []): Promise<{ code: number }> => {
    const input = `update ${ref} ${rev.commit} ${from}\nupdate ${headPinOf(runId)} ${rev.commit}\n`;
    return repo.gitRaw(['update-ref', '--stdin'], { input, accept });
  };
  const checkedOut = isCheckedOut(repo, ref);
  if (!checkedOut && (await swap(parent.commit, [128])).code === 0) return rev;

  const found = await objectId(repo, ref);
  if (await isLanded(repo, found, landing)) return { commit: found, tree };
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
