import type { Rev } from '../../../core/base/primitives.js';
import type { Pulled } from '../../../core/schema/values/agent-outcome.js';
import { commitTree, pin } from '../../system/git/commits.js';
import { openTrees } from '../../system/git/read-trees.js';
import { objectId, type Repo, splitNul } from '../../system/git/repo.js';
import type { Site } from '../site/site.js';

/** How git's reflog describes a commit that was written in this repository. */
const WRITTEN_HERE =
  /^\S+ (?:commit|cherry-pick|revert|am)\b|^\S+ [^:]*\((?:pick|reword|edit|squash|fixup|continue)\):/;

/** The commits that HEAD has gained since `base` from another repository, newest first. */
async function fetchedCommits(repo: Repo, base: Rev): Promise<string[]> {
  const list = async (...args: string[]): Promise<string[]> => (await repo.git(args)).split('\n').filter(Boolean);
  const gained = await list('rev-list', '--topo-order', '--ignore-missing', 'HEAD', `^${base.commit}`, '--');
  if (gained.length === 0) return [];
  const lastFetch = await objectId(repo, 'FETCH_HEAD^{commit}');
  const elsewhere = ['--remotes', ...(lastFetch ? [lastFetch] : [])];
  const localOnly = new Set(await list('rev-list', 'HEAD', '--not', base.commit, ...elsewhere, '--'));
  const shared = gained.filter((commit) => !localOnly.has(commit));
  if (shared.length === 0) return [];
  // The user's own commits are on a remote too, once they are pushed.
  const reflog = await list('log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', '--all', 'HEAD', '--');
  const own = new Set(reflog.filter((line) => WRITTEN_HERE.test(line)).map((line) => line.split(' ')[0]));
  return reflog.length === 0 ? [] : shared.filter((commit) => !own.has(commit));
}

/** What the checkout has pulled since the run began, as a pinned commit on the run's base. */
export async function findPulled({ repo, runId }: Site, base: Rev): Promise<Pulled | undefined> {
  const commits = await fetchedCommits(repo, base);
  const [newest] = commits;
  if (!newest) return undefined;
  const relative = repo.prefix ? [`--relative=${repo.prefix}`] : [];
  const flags = ['--stdin', '-r', '-z', '--root', '--no-commit-id', '--name-only', ...relative];
  const paths = splitNul(await repo.git(['diff-tree', ...flags], { input: `${commits.join('\n')}\n` }));
  const tree = await openTrees(repo).graft(base.tree, newest, [...new Set(paths)]);
  if (tree === base.tree) return undefined;
  const to = await commitTree(repo, { tree, parent: base.commit, message: 'What was pulled during the run', at: 0 });
  await pin(repo, runId, 'pulled', to);
  return { from: base.tree, to };
}

/**
 * The head with the pulled files that it lacks, from which a task's own change is measured. A pulled file that tasks
 * have edited both before and now cannot be told apart, and counts as the task's.
 */
export async function headWithPulled(
  { repo, runId }: Site,
  head: Rev,
  tree: string,
  { from, to }: Pulled,
): Promise<Rev | undefined> {
  const trees = openTrees(repo);
  const changed = async (older: string, newer: string): Promise<Set<string>> =>
    new Set((await trees.changes(older, newer)).flatMap(({ path, oldPath }) => [path, oldPath]));
  const [brought, now, earlier, edited] = await Promise.all([
    changed(from, to.tree),
    changed(head.tree, tree),
    changed(from, head.tree),
    changed(to.tree, tree),
  ]);
  const paths = [...brought].filter((path) => now.has(path) && !(earlier.has(path) && edited.has(path)));
  if (paths.length === 0) return undefined;
  const grafted = await trees.graft(head.tree, to.tree, paths);
  const rev = await commitTree(repo, { tree: grafted, parent: head.commit, message: 'With what was pulled', at: 0 });
  await pin(repo, runId, 'pulled', rev);
  return rev;
}
