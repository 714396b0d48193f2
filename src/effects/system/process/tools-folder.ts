import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWithin } from './within.js';

/** In a worktree's `.git`, where no linter looks and nothing is delivered. */
export const TOOLS_FOLDER = 'alembic-tools';

/** What a worktree has in place of the user's virtual environment and shared build folders. */
export function toolsFolderOf(worktree: string): { python: string; cargo: string } {
  const folder = join(worktree, '.git', TOOLS_FOLDER);
  return { python: join(folder, 'python'), cargo: join(folder, 'cargo') };
}

/** The top of the worktree in our cache that `dir` is in. A submodule's own `.git` does not count. */
export function worktreeHolding(cacheDir: string, dir: string): string | undefined {
  if (dir === cacheDir || !isWithin(cacheDir, dir)) return undefined;
  return worktreeHolding(cacheDir, dirname(dir)) ?? (existsSync(join(dir, '.git')) ? dir : undefined);
}
