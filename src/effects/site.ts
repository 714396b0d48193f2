import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { Terms } from '../core/requests/effect.js';
import { type Environment, withoutSecrets } from '../core/secrets.js';
import type { Repo } from './git/repo.js';
import type { Blobs } from './journal/blobs.js';
import { lockIfFree, withLock } from './journal/lock.js';
import { childEnvironment, withProjectTools } from './process/environment.js';
import { endOrphans } from './process/orphans.js';
import type { Processes } from './process/processes.js';
import { openProcesses } from './process/spawn.js';

/** Where a run's effects are carried out: the user's machine, a worker or an auditor's empty folder. */
export interface Site {
  readonly runId: string;
  readonly repo: Repo;
  /** The project's folder. */
  readonly root: string;
  /** Outside the project: worktrees, and the temporary folders of effects. */
  readonly cacheDir: string;
  readonly blobs: Blobs;
  readonly env: Environment;
}

export function cacheDirFor(root: string, env: Environment): string {
  const home = env.ALEMBIC_CACHE_DIR || join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'alembic');
  const name = basename(root)
    .replace(/[^\w-]/g, '_')
    .slice(0, 24);
  return resolve(home, `${name}-${hash('sha256', root).slice(0, 10)}`);
}

/** One try at one effect. */
export interface Job {
  readonly site: Site;
  readonly terms: Terms;
  readonly tag: string;
  readonly tempDir: string;
  readonly signal: AbortSignal;
}

const HELD = '.held';

export function tempDirFor(site: Pick<Site, 'cacheDir'>, tag: string): string {
  return join(site.cacheDir, 'tmp', tag);
}

export function withJob<T>(parts: Omit<Job, 'tempDir'>, use: (job: Job) => Promise<T>): Promise<T> {
  return withTempDir(parts.site, parts.tag, (tempDir) => use({ ...parts, tempDir }));
}

/** A private folder that is removed after use, or by `sweepJobs` after a crash. */
export function withTempDir<T>(
  site: Pick<Site, 'cacheDir'>,
  tag: string,
  use: (dir: string) => Promise<T>,
): Promise<T> {
  const tempDir = tempDirFor(site, tag);
  return withLock(`${tempDir}${HELD}`, async () => {
    mkdirSync(tempDir, { recursive: true, mode: 0o700 });
    try {
      return await use(tempDir);
    } finally {
      removeJob(tempDir);
    }
  });
}

function removeJob(tempDir: string): void {
  rmSync(tempDir, { recursive: true, force: true, maxRetries: 3 });
  rmSync(`${tempDir}${HELD}`, { force: true });
}

/** Ends what is left of every job whose process has died. */
export function sweepJobs(site: Pick<Site, 'cacheDir'>): void {
  const folder = tempDirFor(site, '');
  const tags = existsSync(folder) ? readdirSync(folder).filter((name) => !name.endsWith(HELD)) : [];
  for (const tag of tags) {
    const tempDir = tempDirFor(site, tag);
    const unlock = lockIfFree(`${tempDir}${HELD}`);
    if (!unlock) continue;
    endOrphans(tempDir, tag);
    removeJob(tempDir);
    unlock();
  }
}

export interface Reach {
  readonly writable: readonly string[];
  /** Agents need their credentials, and set-up its registry's. Gates get none. */
  readonly secrets: boolean;
  readonly network?: boolean;
  readonly env?: Environment;
}

export function processesFor(job: Job, reach: Reach): Processes {
  const { site, terms, tempDir } = job;
  const inherited = childEnvironment(reach.secrets ? site.env : withoutSecrets(site.env, terms.passEnv));
  const isPython = terms.toolchain.language === 'python';
  const environmentFor = (cwd: string): Environment => ({
    ...withProjectTools(inherited, cwd, site.root, isPython),
    ...reach.env,
  });
  if (!terms.sandbox.enabled) return openProcesses({ ...job, environmentFor });

  // The usual places for temporary files and compilers' caches are read-only in the sandbox.
  const toolCache = join(site.cacheDir, 'sandbox-cache');
  mkdirSync(toolCache, { recursive: true });
  const redirected = { TMPDIR: tempDir, XDG_CACHE_HOME: toolCache, npm_config_cache: join(toolCache, 'npm') };
  const inProject = (path: string): string => resolve(site.root, path);
  return openProcesses({
    ...job,
    environmentFor: (cwd) => ({ ...environmentFor(cwd), ...redirected }),
    confinement: {
      writable: [...reach.writable, tempDir, toolCache, ...terms.sandbox.writable.map(inProject)],
      readOnly: [site.repo.commonDir],
      hidden: [site.cacheDir, ...['.alembic', ...terms.hidden].map(inProject)],
      network: reach.network ?? terms.sandbox.network,
    },
  });
}
