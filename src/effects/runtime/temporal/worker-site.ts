import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment, Secrets } from '../../../core/base/secrets/secrets.js';
import type { ActivityInput } from '../../../core/engine/workers/protocol.js';
import { type Blobs, openBlobs } from '../../store/journal/blobs.js';
import { cacheDirFor } from '../../store/site/cache-dir.js';
import { type Site, sweepTempDirs } from '../../store/site/site.js';
import { readEnd } from '../../system/files.js';
import { initRepo, type Repo, repoAt } from '../../system/git/repo.js';
import { withLock } from '../../system/lock.js';

// A worker keeps, for each project, a repository with no checkout and a pool of worktrees. All of it is a cache.

export const workerHome = (cwd: string, env: Environment): string => join(cacheDirFor(cwd, env), 'worker');

const SHA1_CHARS = 40;

/** Ends the programs that an earlier worker in this folder left running when it died. */
export function cleanUpHome(home: string): void {
  mkdirSync(home, { recursive: true });
  for (const entry of readdirSync(home, { withFileTypes: true })) {
    if (entry.isDirectory()) sweepTempDirs({ cacheDir: join(home, entry.name, 'cache') });
  }
}

export type ProjectFolder = Pick<Site, 'repo' | 'root' | 'cacheDir'>;

export async function openProjectFolder(
  home: string,
  { project, prefix, label }: ActivityInput,
): Promise<ProjectFolder> {
  const top = join(home, project, 'repo');
  const root = join(top, prefix);
  const gitDir = join(top, '.git');
  const repo = repoAt({ top, prefix, gitDir, commonDir: gitDir });
  mkdirSync(root, { recursive: true });
  await inTurn(repo, async () => {
    if (!existsSync(join(gitDir, 'objects')))
      await initRepo(top, prefix, label.papers.length === SHA1_CHARS ? 'sha1' : 'sha256');
  });
  return { repo, root, cacheDir: join(home, project, 'cache') };
}

/** Runs one action at a time for each repository, so that a project's history is fetched only once. */
export function inTurn<T>(repo: Repo, action: () => Promise<T>): Promise<T> {
  return withLock(`${repo.top}.lock`, action);
}

/** Git hosts refuse files much larger than this. */
const LOG_BYTES = 32 * 1024 * 1024;

/** An effect's own blobs. Of a very long log they keep the end. */
export function openWorkerBlobs(folder: string, secrets: Secrets): Blobs {
  const blobs = openBlobs(folder, secrets);
  return {
    ...blobs,
    async putFiles(paths) {
      // Redacted first, so that the cut cannot leave half of a secret.
      const whole = await blobs.putFiles(paths);
      if (statSync(blobs.path(whole)).size <= LOG_BYTES) return whole;
      const end = await readEnd(blobs.path(whole), LOG_BYTES);
      rmSync(blobs.path(whole));
      return blobs.put(`[alembic] a worker sends back only the last ${LOG_BYTES} bytes of a log\n${end}`);
    },
  };
}
