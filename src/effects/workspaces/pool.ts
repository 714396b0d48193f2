import { existsSync, mkdirSync, rmSync, statfsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import { pathsIn, readNote, replaceFile } from '../files.js';
import { commitTree, pin } from '../git/commits.js';
import type { Repo } from '../git/repo.js';
import type { Checkout } from '../git/snapshot.js';
import { lockIfFree, type Unlock } from '../journal/lock.js';
import { endOrphans, MARKER } from '../process/orphans.js';
import { Refused } from '../refused.js';
import { screenTree } from '../secrets/screen.js';
import { openSecrets } from '../secrets/store.js';
import { learnDotenvs } from '../secrets/untracked.js';
import type { Job, Place } from '../site.js';
import { buildCaches } from './build-caches.js';
import { tempDirFor } from './cache-dir.js';
import { provideDependencies } from './dependencies.js';
import { installedPatterns } from './installed.js';
import { SetupFailed } from './setup-failed.js';
import { changedFiles, checkOut, snapshotWorktree } from './worktree.js';

/** No agent ever sees a worktree in which checks run. */
export type Pool = 'agents' | 'checks';
const POOLS: readonly Pool[] = ['agents', 'checks'];

export interface Lease {
  readonly pool: Pool;
  readonly tree: string;
  /** What `git log` shows there. */
  readonly head: string;
  /** A worktree's name, taken if it is free. */
  readonly prefer?: string;
  /** Start the default set-up from the packages that the user has installed. */
  readonly copyDependencies?: boolean;
  readonly tolerateSetupFailure?: boolean;
  /** If the lease is cut short, its files are kept under a ref with this label. */
  readonly rescueAs?: string;
}

export interface Workspace {
  readonly name: string;
  /** The top of the worktree. */
  readonly top: string;
  /** The project's folder in it. */
  readonly dir: string;
  /** Our index of its tree. */
  readonly index: string;
  /** The tree of its files as they are now. */
  snapshot(): Promise<string>;
  /** The files of its tree whose content is no longer what was checked out. */
  changedFiles(): Promise<string[]>;
  /** Undoes all that was done in it since it was leased. */
  reset(): Promise<void>;
}

/** Written while a worktree is in use, so that whoever comes after a crash can clear up. */
const Tenant = z.object({ runId: z.string(), tag: z.string(), head: z.string(), rescueAs: z.string().optional() });
type Tenant = z.infer<typeof Tenant>;

const LEAST_FREE_BYTES = 1024 * 1024;

export const poolDir = (site: Place, pool: Pool): string => join(site.cacheDir, pool);

function slotAt(site: Place, pool: Pool, name: string): Checkout {
  return { dir: join(poolDir(site, pool), name), index: join(site.cacheDir, 'slots', `${pool}-${name}`) };
}

function takeSlot(site: Place, lease: Lease): { name: string; slot: Checkout; unlock: Unlock } {
  for (let number = lease.prefer ? 0 : 1; ; number++) {
    const name = String(number === 0 ? Number(lease.prefer) || 1 : number);
    const slot = slotAt(site, lease.pool, name);
    const unlock = lockIfFree(`${slot.index}.held`);
    if (unlock) return { name, slot, unlock };
  }
}

const tenantFileOf = (slot: Checkout): string => `${slot.index}.tenant`;
const tenantOf = (slot: Checkout): Tenant | undefined => Tenant.safeParse(readNote(tenantFileOf(slot))).data;

async function rescue({ repo, root, env }: Place, slot: Checkout, { runId, head, rescueAs }: Tenant): Promise<void> {
  // The base is gone if the project was replaced by another at the same path.
  const known = await repo.gitRaw(['cat-file', '-e', head], { accept: [1, 128] });
  if (known.code !== 0) return;
  // The slot's index may be locked, or name objects that `git gc` has pruned since.
  rmSync(`${slot.index}.lock`, { force: true });
  rmSync(slot.index, { force: true });
  await repo.git(['read-tree', head], { checkout: slot });
  const secrets = openSecrets(root, env, () => head);
  await learnDotenvs(repo, secrets, slot.dir);
  const { tree } = await screenTree(repo, secrets, head, await snapshotWorktree(repo, slot));
  const rev = await commitTree(repo, { tree, parent: head, message: 'Interrupted work' });
  await pin(repo, runId, `${rescueAs}-partial`, rev);
}

async function evictTenant(site: Place, slot: Checkout): Promise<void> {
  const tenant = tenantOf(slot);
  if (!tenant) return;
  endOrphans(tempDirFor(site, tenant.tag), tenant.tag);
  if (tenant.rescueAs && existsSync(slot.dir)) await rescue(site, slot, tenant);
  rmSync(tenantFileOf(slot));
}

/** What an agent or a gate did in a worktree that vanished or filled up says nothing about the work. */
function requireSound(job: Job, slot: Checkout): void {
  if (!existsSync(slot.dir) || tenantOf(slot)?.tag !== job.tag) {
    throw new Refused(
      'environment',
      `the worktree ${slot.dir} was deleted while in use`,
      'try again: it will be made anew',
    );
  }
  const { blocks, bavail, bsize } = statfsSync(slot.dir);
  // Some file systems report no size at all.
  if (blocks > 0 && bavail * bsize < LEAST_FREE_BYTES) {
    const hint = 'free some space (`alembic clean` helps), or set ALEMBIC_CACHE_DIR to a folder on another disk';
    throw new Refused('environment', `the disk that holds ${slot.dir} is full`, hint);
  }
}

async function prepare(job: Job, slot: Checkout, lease: Lease): Promise<void> {
  const { git } = job.site.repo;
  // Git outlives a killed driver. The marker lets whoever comes next end a checkout that is still writing.
  const repo: Repo = {
    ...job.site.repo,
    git: (args, options) => git(args, { ...options, env: { ...options?.env, [MARKER]: job.tag } }),
  };
  const kept = [...installedPatterns(slot), ...buildCaches(slot.dir, repo.prefix)];
  try {
    await checkOut(repo, slot, { ...lease, runId: job.site.runId }, kept);
    mkdirSync(resolve(slot.dir, repo.prefix), { recursive: true });
    await provideDependencies(job, slot, lease.copyDependencies ?? false);
  } catch (error) {
    if (!(error instanceof SetupFailed && lease.tolerateSetupFailure)) throw error;
  }
}

export async function withWorkspace<T>(job: Job, lease: Lease, use: (workspace: Workspace) => Promise<T>): Promise<T> {
  const { site } = job;
  const { name, slot, unlock } = takeSlot(site, lease);
  const tenant = { runId: site.runId, tag: job.tag, head: lease.head };
  const tenantFile = tenantFileOf(slot);
  try {
    await evictTenant(site, slot);
    replaceFile(tenantFile, JSON.stringify(tenant));
    await prepare(job, slot, lease);
    if (lease.rescueAs) replaceFile(tenantFile, JSON.stringify({ ...tenant, rescueAs: lease.rescueAs }));
    const result = await use({
      name,
      top: slot.dir,
      index: slot.index,
      dir: resolve(slot.dir, site.repo.prefix),
      snapshot: () => snapshotWorktree(site.repo, slot),
      changedFiles: () => changedFiles(site.repo, slot),
      reset: () => prepare(job, slot, lease),
    }).finally(() => requireSound(job, slot));
    rmSync(tenantFile, { force: true });
    return result;
  } catch (error) {
    // After a deletion the slot may have gone to another.
    if (tenantOf(slot)?.tag !== job.tag) throw error;
    // If the rescue fails too, the note stays and the next holder tries again.
    if (lease.rescueAs) await evictTenant(site, slot).catch(() => {});
    else rmSync(tenantFile, { force: true });
    throw error;
  } finally {
    unlock();
  }
}

/** Shows each worktree that is not in use to `visit`, and holds it meanwhile. A tenant in one is a dead process. */
export async function forIdleSlots(
  site: Place,
  visit: (slot: Checkout, hasTenant: boolean) => Promise<void> | void,
): Promise<void> {
  for (const pool of POOLS) {
    for (const dir of pathsIn(poolDir(site, pool))) {
      const slot = slotAt(site, pool, basename(dir));
      const unlock = lockIfFree(`${slot.index}.held`);
      if (!unlock) continue;
      try {
        await visit(slot, tenantOf(slot) !== undefined);
      } finally {
        unlock();
      }
    }
  }
}

export function sweepPool(site: Place): Promise<void> {
  return forIdleSlots(site, (slot) => evictTenant(site, slot));
}
