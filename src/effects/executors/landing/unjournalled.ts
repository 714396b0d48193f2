import type { Rev } from '../../../core/base/primitives.js';
import type { State } from '../../../core/state/model/state.js';
import { allPending } from '../../../core/state/selectors/effects.js';
import { headPinOf } from '../../system/git/commits.js';
import { objectId, openRepo } from '../../system/git/repo.js';

/** The commit of a landing that happened, but was not journalled because of a crash. The pin moves with the branch. */
export async function unjournalledLanding(state: State, root: string): Promise<Rev | undefined> {
  const request = allPending(state).find(({ request, epoch }) => request.kind === 'landing' && epoch > 0)?.request;
  if (request?.kind !== 'landing') return undefined;
  const repo = await openRepo(root);
  const commit = await objectId(repo, headPinOf(state.id));
  if (commit === '' || commit === request.parent.commit) return undefined;
  const [parent, tree] = await Promise.all([objectId(repo, `${commit}^`), objectId(repo, `${commit}^{tree}`)]);
  return parent === request.parent.commit && tree === request.tree ? { commit, tree } : undefined;
}
