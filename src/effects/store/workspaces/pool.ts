import { existsSync, mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import { pathsIn, readJsonIfValid, removeFile } from '../../system/files.js';
import { commitTree, pin } from '../../system/git/commits.js';
import type { Repo } from '../../system/git/repo.js';
import type { Checkout } from '../../system/git/snapshot.js';
import { lockIfFree, type Unlock } from '../../system/lock.js';
import { endOrphans, MARKER } from '../../system/process/orphans.js';
import { Refused } from '../../system/refused.js';
import { screenTree } from '../secrets/screen.js';
import { openSecrets } from '../secrets/store.js';
import { learnDotenvs } from '../secrets/untracked.js';
import { tempDirFor } from '../site/cache-dir.js';
import type { EffectContext, Place } from '../site/site.js';
import { buildCaches } from './build-caches.js';
import { provideDependencies } from './dependencies.js';
import { installedPatterns, isGuessedFor, outcomeOfSetup } from './installed.js';
import { SetupFailed } from './setup-failed.js';
import { changedFiles, checkOut, snapshotThrough, snapshotWorktree } from './worktree.js';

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
  /** Whether set-up ran only for another tree, which seemed to have the same inputs. */
  isSetupGuessed(): boolean;
  /** Undoes all that was done in it since it was leased, and runs a guessed set-up. Says whether the guess was wrong. */
  reset(): Promise<{ wasStale: boolean }>;
}

/** Written while a worktree is in use, so that the next process can clean up after a crash. */
const LeaseRecord = z.object({ runId: z.string(), tag: z.string(), head: z.string(), rescueAs: z.string().optional() });
type LeaseRecord = z.infer<typeof LeaseRecord>;

const MIN_FREE_BYTES = 1024 * 1024;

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

const leaseFileOf = (slot: Checkout): string => `${slot.index}.tenant`;
const leaseRecordOf = (slot: Checkout): LeaseRecord | undefined =>
  LeaseRecord.safeParse(readJsonIfValid(leaseFileOf(slot))).data;

async function rescue(
  { repo, root, env }: Place,
  slot: Checkout,
  { runId, tag, head, rescueAs }: LeaseRecord,
): Promise<void> {
  // The base is gone if the project was replaced by another at the same path.
  const known = await repo.gitRaw(['cat-file', '-e', head], { accept: [1, 128] });
  if (known.code !== 0) return;
  // The slot's index may be locked, or name objects that `git gc` has pruned since.
  removeFile(`${slot.index}.lock`);
  removeFile(slot.index);
  const secrets = openSecrets(root, env, () => head);
  await learnDotenvs(repo, secrets, slot.dir);
  // The worktree's disk may be full, so the new index goes where the objects do.
  const index = join(repo.gitDir, `alembic-${tag}.index`);
  const snapshot = async (): Promise<string> => {
    removeFile(`${index}.lock`);
    await repo.git(['read-tree', head], { checkout: { dir: slot.dir, index } });
    return snapshotThrough(repo, slot, index);
  };
  const { tree } = await screenTree(repo, secrets, head, await snapshot().finally(() => removeFile(index)));
  const rev = await commitTree(repo, { tree, parent: head, message: 'Interrupted work' });
  await pin(repo, runId, `${rescueAs}-partial`, rev);
}

async function releaseStaleLease(site: Place, slot: Checkout): Promise<void> {
  const leaseRecord = leaseRecordOf(slot);
  if (!leaseRecord) return;
  endOrphans(tempDirFor(site, leaseRecord.tag), leaseRecord.tag);
  if (leaseRecord.rescueAs && existsSync(slot.dir)) await rescue(site, slot, leaseRecord);
  rmSync(leaseFileOf(slot));
}

/** What an agent or a gate did in a worktree that vanished or filled up says nothing about the work. */
function requireIntact(context: EffectContext, slot: Checkout): void {
  if (!existsSync(slot.dir) || leaseRecordOf(slot)?.tag !== context.tag) {
    throw new Refused(
      'environment',
      `the worktree ${slot.dir} was deleted while in use`,
      'try again: it will be made anew',
    );
  }
  const { blocks, bavail, bsize } = statfsSync(slot.dir);
  // Some file systems report no size at all.
  if (blocks > 0 && bavail * bsize < MIN_FREE_BYTES) {
    const hint = 'free some space (`alembic clean` helps), or set ALEMBIC_CACHE_DIR to a folder on another disk';
    throw new Refused('environment', `the disk that holds ${slot.dir} is full`, hint);
  }
}

async function prepare(context: EffectContext, slot: Checkout, lease: Lease, isRetry = false): Promise<void> {
  const { git } = context.site.repo;
  // Git can outlive a killed driver. The marker lets the next process end a checkout that is still writing.
  const repo: Repo = {
    ...context.site.repo,
    git: (args, options) => git(args, { ...options, env: { ...options?.env, [MARKER]: context.tag } }),
  };
  const kept = [...installedPatterns(slot, 'paths'), ...buildCaches(slot.dir, repo.prefix)];
  try {
    await checkOut(repo, slot, { ...lease, runId: context.site.runId }, kept);
    mkdirSync(resolve(slot.dir, repo.prefix), { recursive: true });
    await provideDependencies(context, slot, {
      tree: lease.tree,
      preferCopy: lease.copyDependencies ?? false,
      isRetry,
    });
  } catch (error) {
    if (!(error instanceof SetupFailed && lease.tolerateSetupFailure)) throw error;
  }
}

export async function withWorkspace<T>(
  context: EffectContext,
  lease: Lease,
  use: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const { site } = context;
  const { name, slot, unlock } = takeSlot(site, lease);
  const leaseRecord = { runId: site.runId, tag: context.tag, head: lease.head };
  const leaseFile = leaseFileOf(slot);
  try {
    await releaseStaleLease(site, slot);
    writeFileSync(leaseFile, JSON.stringify(leaseRecord));
    await prepare(context, slot, lease);
    if (lease.rescueAs) writeFileSync(leaseFile, JSON.stringify({ ...leaseRecord, rescueAs: lease.rescueAs }));
    const result = await use({
      name,
      top: slot.dir,
      index: slot.index,
      dir: resolve(slot.dir, site.repo.prefix),
      snapshot: () => snapshotWorktree(site.repo, slot),
      changedFiles: () => changedFiles(site.repo, slot),
      isSetupGuessed: () => isGuessedFor(slot, lease.tree),
      async reset() {
        const guessed = isGuessedFor(slot, lease.tree) ? outcomeOfSetup(slot) : undefined;
        await prepare(context, slot, lease, true);
        return { wasStale: guessed !== undefined && guessed !== outcomeOfSetup(slot) };
      },
    }).finally(() => requireIntact(context, slot));
    removeFile(leaseFile);
    return result;
  } catch (error) {
    // After a deletion, another effect may have leased the slot.
    if (leaseRecordOf(slot)?.tag !== context.tag) throw error;
    // If saving the work fails too, the lease record stays and the next holder tries again.
    if (lease.rescueAs) await releaseStaleLease(site, slot).catch(() => {});
    else removeFile(leaseFile);
    throw error;
  } finally {
    unlock();
  }
}

/** Locks each unused worktree in turn, and calls `visit` on it. A lease record in one was left by a dead process. */
export async function forIdleSlots(
  site: Place,
  visit: (slot: Checkout, isLeased: boolean) => Promise<void> | void,
): Promise<void> {
  for (const pool of POOLS) {
    for (const dir of pathsIn(poolDir(site, pool))) {
      const slot = slotAt(site, pool, basename(dir));
      const unlock = lockIfFree(`${slot.index}.held`);
      if (!unlock) continue;
      try {
        await visit(slot, leaseRecordOf(slot) !== undefined);
      } finally {
        unlock();
      }
    }
  }
}

export function sweepPool(site: Place): Promise<void> {
  return forIdleSlots(site, (slot) => releaseStaleLease(site, slot));
}
