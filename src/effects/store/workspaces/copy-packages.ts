import { constants, copyFileSync, existsSync, mkdirSync, readlinkSync, realpathSync, utimesSync } from 'node:fs';
import { readdir, symlink } from 'node:fs/promises';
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

  function copyFile(path: string): void {
    copyFileSync(join(from, path), join(to, path), constants.COPYFILE_FICLONE);
    // Tools such as tsc keep their caches in hidden folders here, and trust one that is newer than the source.
    if (path.startsWith('.')) utimesSync(join(to, path), 1, 1);
  }

  const links: string[] = [];
  // `fs.cp` waits for several calls on each file, which adds up over the many small files of packages.
  async function copyEntries(inner: string): Promise<void> {
    mkdirSync(join(to, inner), { recursive: true });
    for (const entry of await readdir(join(from, inner), { withFileTypes: true })) {
      const path = join(inner, entry.name);
      if (skipped.test(path)) continue;
      if (entry.isSymbolicLink()) links.push(join(from, path));
      else if (entry.isDirectory()) await copyEntries(path);
      else if (entry.isFile()) copyFile(path);
    }
  }
  await copyEntries('');
  for (const link of links) {
    const copy = join(to, relative(from, link));
    const target = resolve(dirname(link), readlinkSync(link));
    const moved = inWorktree(target) ?? (existsSync(link) ? inWorktree(realpathSync(link)) : undefined);
    await symlink(moved ? relative(dirname(copy), moved) || '.' : target, copy);
  }
}
