import { copyFileSync, existsSync, mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readIfPresent, removeTree } from '../files.js';
import { ENGINE_IDENTITY } from '../git/commits.js';
import { type Repo, splitNul } from '../git/repo.js';
import { type Checkout, snapshot } from '../git/snapshot.js';
import { installedPatterns } from './dependencies.js';
import { checkOutSubmodules } from './submodules.js';

/**
 * Makes the folder hold exactly `tree`, apart from the `kept` patterns.
 *
 * It is not a linked worktree, but a throwaway repository that borrows the user's objects. So whatever an agent does
 * with git stays there, many can be made at once without meeting git's locks, and a crash leaves nothing registered.
 */
export async function checkOut(
  repo: Repo,
  checkout: Checkout,
  target: { readonly tree: string; readonly head: string },
  kept: readonly string[],
): Promise<void> {
  try {
    await resetFiles(repo, checkout, target.tree, kept);
  } catch {
    // Its last user may have left a damaged index or a read-only folder. If that was not it, this fails the same way.
    removeTree(checkout.dir);
    await resetFiles(repo, checkout, target.tree, kept);
  }
  writeGitDir(repo, checkout, target.head);
  if (existsSync(join(checkout.dir, '.gitmodules'))) {
    await checkOutSubmodules(repo, repo.top, checkout.dir, target.tree);
  }
}

/** Names the tree that the folder was last seen to hold. It is never believed without a look. */
const hintOf = (checkout: Checkout): string => `${checkout.index}.tree`;

async function resetFiles(repo: Repo, checkout: Checkout, tree: string, kept: readonly string[]): Promise<void> {
  if (!existsSync(checkout.dir)) rmSync(checkout.index, { force: true });
  // Only the slot's holder uses this index, so a lock on it was left by a crash.
  rmSync(`${checkout.index}.lock`, { force: true });
  mkdirSync(checkout.dir, { recursive: true });
  const clean = (): Promise<string> =>
    repo.git(['clean', '-ffdxq', ...kept.map((pattern) => `--exclude=${pattern}`)], { checkout });
  // Seeing that nothing differs takes a third of the time of a checkout, and can be done beside the cleaning.
  if (readIfPresent(hintOf(checkout)) === tree) {
    const compare = ['diff-index', '--quiet', '--ignore-submodules=dirty', tree];
    const outcomes = await Promise.allSettled([repo.git(compare, { checkout }), clean()]);
    if (outcomes.every(({ status }) => status === 'fulfilled')) return;
  }
  await repo.git(['read-tree', '--reset', '-u', tree], { checkout });
  await clean();
  writeFileSync(hintOf(checkout), tree);
}

/** The tree of the folder's files as they are now. */
export async function snapshotWorktree(repo: Repo, checkout: Checkout): Promise<string> {
  const tree = await snapshot(repo, checkout, installedPatterns(checkout));
  writeFileSync(hintOf(checkout), tree);
  return tree;
}

/** Relative to the project. A file that was only touched is not among them. */
export async function changedFiles(repo: Repo, checkout: Checkout): Promise<string[]> {
  const flags = ['-z', '--name-only', '--no-renames', '--ignore-submodules', `--relative=${repo.prefix}`];
  return splitNul(await repo.git(['diff', ...flags], { checkout }));
}

function writeGitDir(repo: Repo, checkout: Checkout, head: string): void {
  const gitDir = join(checkout.dir, '.git');
  removeTree(gitDir);
  mkdirSync(join(gitDir, 'objects/info'), { recursive: true });
  mkdirSync(join(gitDir, 'refs'));
  const format = head.length === 64 ? '\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n' : '';
  const user = `[user]\n\tname = ${ENGINE_IDENTITY.name}\n\temail = ${ENGINE_IDENTITY.email}\n`;
  writeFileSync(join(gitDir, 'config'), `[core]\n\tbare = false\n${format}${user}`);
  writeFileSync(join(gitDir, 'HEAD'), `${head}\n`);
  writeFileSync(join(gitDir, 'objects/info/alternates'), `${join(repo.commonDir, 'objects')}\n`);
  copyFileSync(checkout.index, join(gitDir, 'index'));
  // Git trusts an entry only if it is older than the index, so the copy must keep its time.
  const { atime, mtime } = statSync(checkout.index);
  utimesSync(join(gitDir, 'index'), atime, mtime);
  const shallow = join(repo.commonDir, 'shallow');
  if (existsSync(shallow)) copyFileSync(shallow, join(gitDir, 'shallow'));
}
