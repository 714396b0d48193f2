// A project's folder in the user's cache. It holds worktrees and temporary files, and nothing that a run needs.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import type { Effect } from '../../../core/engine/effect-input.js';
import { cacheHome } from '../../system/cache-home.js';
import { pathsIn, readIfPresent, replaceFile } from '../../system/files.js';

const PROJECT_NOTE = 'alembic-project';
const RUN_NOTE = 'alembic-run';

export function cacheDirFor(root: string, env: Environment): string {
  const name = basename(root)
    .replace(/[^\w-]/g, '_')
    .slice(0, 24);
  return resolve(cacheHome(env), `${name}-${hash('sha256', root).slice(0, 10)}`);
}

/** Names one try at one effect among all those on this machine. */
export function tagOf({ runId, id, epoch }: Pick<Effect, 'runId' | 'id' | 'epoch'>): string {
  return `${runId}.${id}.${epoch}`;
}

export function tempDirFor({ cacheDir }: { readonly cacheDir: string }, tag: string): string {
  return join(cacheDir, 'tmp', tag);
}

export function noteProject({ cacheDir, root, runId }: Readonly<Record<'cacheDir' | 'root' | 'runId', string>>): void {
  if (!existsSync(join(cacheDir, PROJECT_NOTE))) replaceFile(join(cacheDir, PROJECT_NOTE), root);
  if (lastRunIn(cacheDir) !== runId) replaceFile(join(cacheDir, RUN_NOTE), runId);
}

/**
 * A project takes its runs along when it moves, so the last run's id shows whether an old cache folder is this
 * project's.
 */
export function lastRunIn(cacheDir: string): string | undefined {
  return readIfPresent(join(cacheDir, RUN_NOTE));
}

/**
 * The folders beside this one whose projects were moved or deleted. A folder without our marker file is never included.
 */
export function abandonedCacheDirs(cacheDir: string): string[] {
  return pathsIn(dirname(cacheDir)).filter((dir) => {
    const root = /-[0-9a-f]{10}$/.test(dir) ? readIfPresent(join(dir, PROJECT_NOTE)) : undefined;
    return root !== undefined && !existsSync(root);
  });
}
