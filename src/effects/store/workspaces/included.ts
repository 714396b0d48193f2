// `.worktreeinclude` names the ignored files, such as `.env`, that every worktree gets a copy of.

import { constants, existsSync, statSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import type { Listing } from '../../system/git/list-tree.js';
import { splitNul } from '../../system/git/repo.js';
import { isToolOutput } from '../../system/git/snapshot.js';
import type { EffectContext } from '../site/site.js';

export interface Included {
  /** From the top of the repository. */
  readonly path: string;
  readonly stamp: string;
}

/** The files of the user's checkout that the run's patterns name and git ignores, unless the tree has its own. */
export async function findIncluded({ site, terms }: EffectContext, tracked: Listing): Promise<Included[]> {
  const { repo } = site;
  const patterns = terms.toolchain.worktreeInclude?.map((pattern) => `--exclude=${pattern}`);
  if (!patterns?.length) return [];
  const named = await repo.git(['ls-files', '-z', '--others', '--ignored', ...patterns]);
  if (!named) return [];
  const ignored = await repo.git(['check-ignore', '-z', '--stdin'], { input: named, accept: [1] });
  // No pattern may show an agent the journal or the held-out tests.
  const hidden = ['.alembic', ...terms.hidden].map((path) => `${relative(repo.top, resolve(site.root, path))}/`);
  // A pattern such as `*.pem` also matches inside `.venv`, and half a copy of that would hide the whole one.
  return splitNul(ignored).flatMap((path) => {
    const stats = statSync(join(repo.top, path), { throwIfNoEntry: false });
    const isWanted =
      stats && !tracked.has(path) && !isToolOutput(path) && !hidden.some((folder) => path.startsWith(folder));
    return isWanted ? [{ path, stamp: `${stats.size}:${stats.mtimeMs}` }] : [];
  });
}

/** Links are followed, so that nothing in a worktree can write to the user's own file. */
export async function copyIncluded(
  { site: { repo } }: EffectContext,
  top: string,
  files: readonly Included[],
): Promise<void> {
  const options = { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE };
  for (const { path } of files) {
    if (!existsSync(join(top, path))) await cp(join(repo.top, path), join(top, path), options);
  }
}
