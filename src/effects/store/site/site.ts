import { mkdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { type Environment, withoutSecrets } from '../../../core/base/secrets/secrets.js';
import type { Terms } from '../../../core/engine/effect-input.js';
import { childEnvironment } from '../../system/child-environment.js';
import { pathsIn, removeFile, removeTree } from '../../system/files.js';
import type { Repo } from '../../system/git/repo.js';
import { isLocked, lockIfFree, withLock } from '../../system/lock.js';
import { withProjectTools } from '../../system/process/environment.js';
import { isolate } from '../../system/process/isolation/isolate.js';
import { endOrphans } from '../../system/process/orphans.js';
import type { Processes } from '../../system/process/processes.js';
import { openProcesses } from '../../system/process/spawn.js';
import { worktreeHolding } from '../../system/process/tools-folder.js';
import type { Blobs } from '../journal/blobs.js';
import { backupDirOf } from '../project/layout.js';
import { noteProject, tempDirFor } from './cache-dir.js';
import { removeProgramTemp } from './program-temp.js';

/** A project on one machine: the user's, a worker or an auditor's empty folder. */
export interface Place {
  readonly repo: Repo;
  /** The project's folder. */
  readonly root: string;
  /** Outside the project: worktrees, and the temporary folders of effects. */
  readonly cacheDir: string;
  readonly env: Environment;
}

/** Where a run's effects are carried out. */
export interface Site extends Place {
  readonly runId: string;
  readonly blobs: Blobs;
}

/** One try at one effect. */
export interface EffectContext {
  readonly site: Site;
  readonly terms: Terms;
  readonly tag: string;
  readonly tempDir: string;
  /** The `TMPDIR` of its programs, if they get one of their own. */
  readonly programTemp?: string;
  /** In a clean trial, which copies no set-up: where to store its own for later worktrees, if anywhere. */
  readonly prepared?: { readonly isFresh: true; readonly store?: string };
  readonly signal: AbortSignal;
}

const HELD = '.held';

export function withEffectContext<T>(
  parts: Omit<EffectContext, 'tempDir'>,
  use: (context: EffectContext) => Promise<T>,
): Promise<T> {
  return withTempDir(parts.site, parts.tag, async (tempDir) => {
    try {
      noteProject(parts.site);
      return await use({ ...parts, tempDir });
    } catch (error) {
      // A program may still be running after an error such as a full disk.
      endOrphans(tempDir, parts.tag);
      throw error;
    }
  });
}

/** A private folder that is removed after use, or by `sweepTempDirs` after a crash. */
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
      removeTempDir(tempDir);
    }
  });
}

function removeTempDir(tempDir: string): void {
  removeProgramTemp(tempDir);
  removeTree(tempDir);
  removeFile(`${tempDir}${HELD}`);
}

/** Ends the programs and removes the folders of every effect whose driver has died. */
export function sweepTempDirs(site: Pick<Site, 'cacheDir'>): void {
  for (const tag of new Set(pathsIn(tempDirFor(site, '')).map((path) => basename(path, HELD)))) {
    const tempDir = tempDirFor(site, tag);
    const unlock = lockIfFree(`${tempDir}${HELD}`);
    if (!unlock) continue;
    endOrphans(tempDir, tag);
    removeTempDir(tempDir);
    unlock();
  }
}

export function hasRunningEffects(site: Place): boolean {
  return pathsIn(tempDirFor(site, '')).some((path) => path.endsWith(HELD) && isLocked(path));
}

export const preparedDir = (site: Place): string => join(site.cacheDir, 'prepared');

export const toolCacheOf = (site: Place): string => join(site.cacheDir, 'sandbox-cache');

export interface ProcessAccess {
  readonly writable: readonly string[];
  /** Agents need their credentials, and set-up its registry's. Gates get none. */
  readonly secrets: boolean;
  readonly network?: boolean;
  readonly env?: Environment;
}

export function processesFor(context: EffectContext, reach: ProcessAccess): Processes {
  const { site, terms, tempDir, programTemp } = context;
  const inherited = childEnvironment(reach.secrets ? site.env : withoutSecrets(site.env, terms.passEnv));
  const isPython = terms.toolchain.language === 'python';
  const worktreeOf = (cwd: string): string | undefined => worktreeHolding(site.cacheDir, cwd);
  async function environmentFor(cwd: string): Promise<Environment> {
    const worktree = worktreeOf(cwd);
    const env = worktree
      ? await isolate({ repo: site.repo, root: site.root, tag: context.tag, worktree, isPython }, inherited, cwd)
      : withProjectTools(inherited, cwd, site.root);
    return { ...env, ...(programTemp && { TMPDIR: programTemp }), ...reach.env };
  }
  if (!terms.sandbox.enabled) return openProcesses({ ...context, environmentFor, worktreeOf });

  // The usual places for temporary files and compilers' caches are read-only in the sandbox.
  const toolCache = toolCacheOf(site);
  mkdirSync(toolCache, { recursive: true });
  const temp = programTemp ?? tempDir;
  const redirected = { TMPDIR: temp, XDG_CACHE_HOME: toolCache, npm_config_cache: join(toolCache, 'npm') };
  const inProject = (path: string): string => resolve(site.root, path);
  return openProcesses({
    ...context,
    environmentFor: async (cwd) => ({ ...(await environmentFor(cwd)), ...redirected }),
    confinement: {
      writable: [...reach.writable, ...new Set([tempDir, temp]), toolCache, ...terms.sandbox.writable.map(inProject)],
      readOnly: [site.repo.commonDir],
      hidden: [site.cacheDir, ...['.alembic', backupDirOf(site.root) ?? [], ...terms.hidden].flat().map(inProject)],
      network: reach.network ?? terms.sandbox.network,
    },
  });
}
