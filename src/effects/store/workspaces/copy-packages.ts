import { constants, existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { cp, symlink } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { isWithin } from '../../system/process/within.js';

/**
 * Copies a folder of packages from the checkout to a worktree. Every link into the checkout, whether relative, absolute
 * or by way of a global link, leads into the worktree afterwards: a workspace package must be the tree's own.
 */
export async function copyFolder(checkout: string, worktree: string, folder: string, skipped: RegExp): Promise<void> {
  const from = realpathSync(join(checkout, folder));
  const to = join(worktree, folder);
  function inWorktree(path: string): string | undefined {
    if (isWithin(from, path)) return join(to, relative(from, path));
    return isWithin(checkout, path) ? join(worktree, relative(checkout, path)) : undefined;
  }

  const links: string[] = [];
  function filter(path: string): boolean {
    if (skipped.test(relative(from, path))) return false;
    const isLink = lstatSync(path).isSymbolicLink();
    if (isLink) links.push(path);
    return !isLink;
  }
  await cp(from, to, { recursive: true, mode: constants.COPYFILE_FICLONE, filter });
  for (const link of links) {
    const copy = join(to, relative(from, link));
    const target = resolve(dirname(link), readlinkSync(link));
    const moved = inWorktree(target) ?? (existsSync(link) ? inWorktree(realpathSync(link)) : undefined);
    await symlink(moved ? relative(dirname(copy), moved) || '.' : target, copy);
  }
}
