import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readIfPresent, removeFile, removeTree } from '../../system/files.js';
import { differences, isLarge } from '../../system/git/differences.js';
import { listTree } from '../../system/git/list-tree.js';
import { type Repo, splitNul } from '../../system/git/repo.js';
import { type Checkout, snapshot } from '../../system/git/snapshot.js';
import { userRefs, writeGitDir } from './git-dir.js';
import { editedBySetup, installedPatterns, notePath } from './installed.js';
import { SetupFailed } from './setup-failed.js';
import { checkOutSubmodules, commitSubmoduleEdits } from './submodules.js';

interface Target {
  readonly tree: string;
  readonly head: string;
  readonly runId: string;
  readonly tolerateSetupFailure?: boolean;
}

/**
 * Makes the folder hold exactly `tree`, apart from the `kept` patterns.
 *
 * It is not a linked worktree, but a throwaway repository that borrows the user's objects. So whatever an agent does
 * with git stays there, many can be made at once without meeting git's locks, and a crash leaves nothing registered.
 */
export async function checkOut(repo: Repo, checkout: Checkout, target: Target, kept: readonly string[]): Promise<void> {
  const reset = async (): Promise<void> => {
    await forgetIfAttributesDiffer(repo, checkout, target.tree);
    await resetFiles(repo, checkout, target.tree, kept);
  };
  const resetOrRemake = reset().catch(() => {
    // Its last user may have left a damaged index or a read-only folder, so start afresh. Any other fault will recur.
    removeTree(checkout.dir);
    return reset();
  });
  const [refs] = await Promise.all([userRefs(repo), resetOrRemake]).finally(() => resetOrRemake);
  writeGitDir(repo, checkout, { head: target.head, branch: `alembic/${target.runId}`, refs });
  if (existsSync(join(checkout.dir, '.gitmodules'))) {
    await checkOutSubmodules(repo, repo.top, checkout.dir, target.tree).catch((error: unknown) => {
      if (!(error instanceof SetupFailed && target.tolerateSetupFailure)) throw error;
      // The last attempt changed a submodule, so check it out again.
      return checkOutSubmodules(repo, repo.top, checkout.dir, target.head);
    });
  }
}

/** Git does not write an unchanged file again when its line endings or filters change, unless it has no index. */
async function forgetIfAttributesDiffer(repo: Repo, checkout: Checkout, tree: string): Promise<void> {
  const entries = await listTree(repo, tree);
  const paths = [...entries.keys()].filter((path) => path.endsWith('.gitattributes')).sort();
  const [note, attributes] = [
    `${checkout.index}.attributes`,
    paths.map((path) => `${path} ${entries.get(path)}`).join(),
  ];
  if ((readIfPresent(note) ?? '') === attributes) return;
  removeFile(checkout.index);
  writeFileSync(note, attributes);
}

/** Names the tree that the index holds. It has the index's own stamp too, so a later write to the index voids it. */
const hintOf = (checkout: Checkout): string => `${checkout.index}.tree`;

function hintFor(checkout: Checkout, tree: string): string {
  const stats = statSync(checkout.index, { bigint: true, throwIfNoEntry: false });
  return `${tree} ${stats?.ino} ${stats?.size} ${stats?.ctimeNs}`;
}

async function resetFiles(repo: Repo, checkout: Checkout, tree: string, kept: readonly string[]): Promise<void> {
  if (!existsSync(checkout.dir)) for (const file of [checkout.index, notePath(checkout)]) removeFile(file);
  // Only the slot's holder uses this index, so a lock on it was left by a crash.
  removeFile(`${checkout.index}.lock`);
  mkdirSync(checkout.dir, { recursive: true });
  const excludes = kept.map((pattern) => `--exclude=${pattern}`);
  const clean = (): Promise<string> => repo.git(['clean', '-ffdxq', ...excludes], { checkout });
  const isHeld = readIfPresent(hintOf(checkout)) === hintFor(checkout, tree);
  const found = isHeld ? await differences(repo, checkout, ['--directory', ...excludes]) : undefined;
  if (found?.tracked.length === 0) return void (found.untracked.length > 0 && (await clean()));
  await repo.git(['read-tree', '--reset', '-u', tree], { checkout });
  await clean();
  writeFileSync(hintOf(checkout), hintFor(checkout, tree));
}

/** The tree of the worktree's files as they are now, without what set-up did to them. */
export async function snapshotWorktree(repo: Repo, slot: Checkout): Promise<string> {
  const tree = await snapshotThrough(repo, slot, slot.index);
  writeFileSync(hintOf(slot), hintFor(slot, tree));
  return tree;
}

/** The same through another index, which holds the tree that was checked out. */
export async function snapshotThrough(repo: Repo, slot: Checkout, index: string): Promise<string> {
  const checkout = { dir: slot.dir, index };
  const edited = editedBySetup(slot);
  if (edited.length > 0) {
    await repo.git(['checkout-index', '--force', '-z', '--stdin'], { checkout, input: edited.join('\0') });
  }
  if (existsSync(join(checkout.dir, '.gitmodules'))) await commitSubmoduleEdits(repo, checkout);
  return snapshot(repo, checkout, installedPatterns(slot, 'files'));
}

/** Relative to the project. A file that was only touched, or edited by set-up, is not among them. */
export async function changedFiles(repo: Repo, checkout: Checkout): Promise<string[]> {
  const flags = ['-z', '--name-only', '--no-renames', '--ignore-submodules', `--relative=${repo.prefix}`];
  // `diff` also compares the content of touched files, which makes it slower even where there are none.
  if (isLarge(checkout) && !(await repo.git(['diff-files', ...flags], { checkout }))) return [];
  const changed = splitNul(await repo.git(['diff', ...flags], { checkout }));
  const edited = changed.length > 0 ? editedBySetup(checkout) : [];
  return changed.filter((path) => !edited.includes(`${repo.prefix}${path}`));
}
