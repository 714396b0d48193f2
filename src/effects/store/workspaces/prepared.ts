// Set-up runs once for each set of inputs. Its result is stored, and other worktrees get a copy.

import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { SetupReads } from '../../../core/formats/stacks/observed-inputs.js';
import { errorCode, pathsIn, readJsonIfValid, removeTree, replaceFile } from '../../system/files.js';
import type { Checkout } from '../../system/git/snapshot.js';
import type { Unlock } from '../../system/lock.js';
import { lockIfFree } from '../../system/lock.js';
import { toolsFolderOf } from '../../system/process/tools-folder.js';
import { cacheDirFor } from '../site/cache-dir.js';
import type { EffectContext } from '../site/site.js';
import { preparedDir } from '../site/site.js';
import type { Installed } from './installed.js';
import { noteInstalled, pythonPackagesIn } from './installed.js';
import type { Inventory } from './inventory.js';
import { takeInventory } from './inventory.js';
import { copyFromStore, copyToStore, depthOf } from './move-installed.js';
import type { Setup } from './setup-plan.js';
import { digestOfInputs } from './setup-plan.js';

const Entry = z.object({
  key: z.string(),
  digest: z.string(),
  reads: SetupReads.optional(),
  /** Absent if the result cannot be copied, so that each worktree runs set-up itself. */
  copy: z
    .object({
      paths: z.array(z.string()),
      layer: z.array(z.string()),
      origin: z.string(),
      naming: z.array(z.string()),
      depth: z.int().optional(),
    })
    .optional(),
});
type Entry = z.infer<typeof Entry> & { readonly dir: string };

const KEPT_ENTRIES = 3;
const POLL_MS = 20;

/** Newest first. An entry's note is written last. */
function entryDirs(store: string): string[] {
  const writtenAt = (dir: string): number => statSync(join(dir, 'note'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return pathsIn(join(store, 'entries'))
    .filter(writtenAt)
    .sort((a, b) => writtenAt(b) - writtenAt(a));
}

function entriesFor(store: string, setup: Setup): Entry[] {
  return entryDirs(store).flatMap((dir) => {
    const entry = Entry.safeParse(readJsonIfValid(join(dir, 'note'))).data;
    return entry?.key === setup.key ? [{ ...entry, dir }] : [];
  });
}

/** Also removes what a crash left half written, so no effect may be running. */
export function trimStore(store: string, kept: number): void {
  const newest = entryDirs(store).slice(0, kept);
  for (const dir of pathsIn(join(store, 'entries'))) if (!newest.includes(dir)) removeTree(dir);
  removeTree(join(store, 'locks'));
}

/** Polls, since a wait in the kernel would take one of Node's four threads for each waiting worktree. */
async function lockInTurn(path: string, signal: AbortSignal): Promise<Unlock> {
  for (;;) {
    const unlock = lockIfFree(path);
    if (unlock) return unlock;
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** What pip installed into the worktree's own environment. Undefined for an environment that is found by the path. */
function pythonLayerOf(top: string): string[] | undefined {
  const { python } = toolsFolderOf(top);
  if (['poetry', 'pipenv'].some((name) => existsSync(join(python, name)))) return undefined;
  return pythonPackagesIn(top).length > 0 ? [relative(top, join(python, 'venv'))] : [];
}

async function save(
  context: EffectContext,
  store: string,
  checkout: Checkout,
  setup: Setup,
  made: Installed,
): Promise<void> {
  const dir = join(store, 'entries', randomUUID());
  const [files, top] = [join(dir, 'files'), realpathSync(checkout.dir)];
  const { paths, reads } = made;
  const layer = pythonLayerOf(top);
  // A set-up that leaves nothing in the worktree has its effect elsewhere, perhaps under the worktree's name.
  const leftSomething =
    layer && [...paths, ...layer].some((path) => !setup.included.some((file) => file.path === path));
  mkdirSync(files, { recursive: true });
  const source = { top, mark: basename(cacheDirFor(context.site.root, context.site.env)) };
  const saved =
    made.digest && leftSomething
      ? await copyToStore(source, [...paths, ...layer], files, context.signal).catch(orNothing)
      : undefined;
  const copy = saved && layer && { paths, layer, origin: top, ...saved };
  if (copy) replaceFile(join(dir, 'inventory'), JSON.stringify(takeInventory(files, [...paths, ...copy.layer])));
  else removeTree(files);
  replaceFile(join(dir, 'note'), JSON.stringify({ key: setup.key, digest: digestOfInputs(setup, reads), reads, copy }));
  for (const old of entryDirs(store).slice(KEPT_ENTRIES)) removeTree(old);
}

async function copyInto(
  checkout: Checkout,
  { dir, copy, key, digest, reads }: Entry,
  signal: AbortSignal,
): Promise<boolean> {
  const inventory = readJsonIfValid(join(dir, 'inventory')) as Inventory | undefined;
  if (!copy || !inventory) return false;
  const paths = [...copy.paths, ...copy.layer];
  // The tree now has a file of its own there.
  if (paths.some((path) => existsSync(join(checkout.dir, path)))) return false;
  const stored = { ...copy, paths, inventory, folder: join(dir, 'files') };
  const isWhole = await copyFromStore(stored, realpathSync(checkout.dir), signal).catch(orNothing);
  if (isWhole) noteInstalled(checkout, { key, digest, reads, paths: copy.paths, edited: [] });
  else for (const path of [dir, ...paths.map((each) => join(checkout.dir, each))]) removeTree(path);
  return isWhole === true;
}

/** The store only saves time, so a file that cannot be copied is no fault. */
function orNothing(error: unknown): undefined {
  if (!errorCode(error)?.startsWith('E')) throw error;
}

/** Gives the worktree a copy of an equal set-up if there is one and `mayCopy`, and otherwise calls `run`. */
export async function setUpOnce(
  context: EffectContext,
  checkout: Checkout,
  setup: Setup,
  run: () => Promise<Installed>,
  mayCopy: boolean,
): Promise<void> {
  const { store, isFresh } = context.prepared ?? { store: preparedDir(context.site), isFresh: false };
  if (store === undefined) return void (await run());
  const depth = depthOf(realpathSync(checkout.dir));
  const find = (): Entry | undefined =>
    entriesFor(store, setup).find(
      ({ digest, reads, copy }) => (copy?.depth ?? depth) === depth && digest === digestOfInputs(setup, reads),
    );
  // Worktrees that are likely to need the same set-up wait for the first.
  const likely = entriesFor(store, setup)[0];
  const unlock = await lockInTurn(
    join(store, 'locks', (likely ? digestOfInputs(setup, likely.reads) : setup.key).slice(-32)),
    context.signal,
  );
  let entry: Entry | undefined;
  try {
    entry = find();
    if (!entry) return await save(context, store, checkout, setup, await run()).catch(orNothing);
  } finally {
    unlock();
  }
  if (mayCopy && !isFresh && (await copyInto(checkout, entry, context.signal))) return;
  const made = await run();
  // It has now read more than was known.
  if (made.digest && made.digest !== entry.digest) await save(context, store, checkout, setup, made).catch(orNothing);
}
