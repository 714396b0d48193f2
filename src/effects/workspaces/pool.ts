import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { readNote, replaceFile } from '../files.js';
import { commitTree, pin } from '../git/commits.js';
import { type Checkout, snapshot } from '../git/snapshot.js';
import { lockIfFree, type Unlock } from '../journal/lock.js';
import { endOrphans } from '../process/orphans.js';
import { type Job, type Site, tempDirFor } from '../site.js';
import { installedPatterns, provideDependencies, SetupFailed } from './dependencies.js';
import { checkOut } from './worktree.js';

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
  /** Copy the user's installed dependencies instead of running the default set-up. */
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
  /** The tree of its files as they are now. */
  snapshot(): Promise<string>;
}

/** Written while a worktree is in use, so that whoever comes after a crash can clear up. */
const Tenant = z.object({ runId: z.string(), tag: z.string(), head: z.string(), rescueAs: z.string().optional() });

// A compiler's cache checks its own inputs, and is slow to fill again.
const BUILD_CACHES = ['target', '.lake'];

export const poolDir = (site: Site, pool: Pool): string => join(site.cacheDir, pool);

function slotAt(site: Site, pool: Pool, name: string): Checkout {
  return { dir: join(poolDir(site, pool), name), index: join(site.cacheDir, 'slots', `${pool}-${name}`) };
}

function takeSlot(site: Site, lease: Lease): { name: string; slot: Checkout; unlock: Unlock } {
  for (let number = lease.prefer ? 0 : 1; ; number++) {
    const name = String(number === 0 ? Number(lease.prefer) || 1 : number);
    const slot = slotAt(site, lease.pool, name);
    const unlock = lockIfFree(`${slot.index}.held`);
    if (unlock) return { name, slot, unlock };
  }
}

async function evictTenant(site: Site, slot: Checkout): Promise<void> {
  const tenant = Tenant.safeParse(readNote(`${slot.index}.tenant`)).data;
  if (!tenant) return;
  endOrphans(tempDirFor(site, tenant.tag), tenant.tag);
  if (tenant.rescueAs && existsSync(slot.dir) && existsSync(slot.index)) {
    rmSync(`${slot.index}.lock`, { force: true });
    // The base is gone if the project was replaced by another at the same path.
    const known = await site.repo.gitRaw(['cat-file', '-e', tenant.head], { accept: [1, 128] });
    if (known.code === 0) {
      const tree = await snapshot(site.repo, slot, installedPatterns(slot));
      const rev = await commitTree(site.repo, { tree, parent: tenant.head, message: 'Interrupted work' });
      await pin(site.repo, tenant.runId, `${tenant.rescueAs}-partial`, rev);
    }
  }
  rmSync(`${slot.index}.tenant`);
}

export async function withWorkspace<T>(job: Job, lease: Lease, use: (workspace: Workspace) => Promise<T>): Promise<T> {
  const { site } = job;
  const { name, slot, unlock } = takeSlot(site, lease);
  const tenant = { runId: site.runId, tag: job.tag, head: lease.head };
  const tenantFile = `${slot.index}.tenant`;
  try {
    await evictTenant(site, slot);
    replaceFile(tenantFile, JSON.stringify(tenant));
    const caches = BUILD_CACHES.map((folder) => `/${site.repo.prefix}${folder}`);
    await checkOut(site.repo, slot, lease, [...installedPatterns(slot), ...caches]);
    const dir = resolve(slot.dir, site.repo.prefix);
    mkdirSync(dir, { recursive: true });
    await provideDependencies(job, slot, lease.copyDependencies ?? false).catch((error: unknown) => {
      if (!(error instanceof SetupFailed && lease.tolerateSetupFailure)) throw error;
    });
    if (lease.rescueAs) replaceFile(tenantFile, JSON.stringify({ ...tenant, rescueAs: lease.rescueAs }));
    const takeSnapshot = (): Promise<string> => snapshot(site.repo, slot, installedPatterns(slot));
    const result = await use({ name, top: slot.dir, dir, snapshot: takeSnapshot });
    rmSync(tenantFile, { force: true });
    return result;
  } catch (error) {
    // If the rescue fails too, the note stays and the next holder tries again.
    if (lease.rescueAs) await evictTenant(site, slot).catch(() => {});
    else rmSync(tenantFile, { force: true });
    throw error;
  } finally {
    unlock();
  }
}

/** Clears up after dead holders in every worktree that is not in use, then shows it to `then`. */
export async function sweepPool(site: Site, then?: (slot: Checkout) => void): Promise<void> {
  for (const pool of POOLS) {
    for (const name of existsSync(poolDir(site, pool)) ? readdirSync(poolDir(site, pool)) : []) {
      const slot = slotAt(site, pool, name);
      const unlock = lockIfFree(`${slot.index}.held`);
      if (!unlock) continue;
      try {
        await evictTenant(site, slot);
        then?.(slot);
      } finally {
        unlock();
      }
    }
  }
}
