// Copies what set-up made from one worktree to another, by way of a store, with nothing left pointing at the first.

import {
  constants,
  copyFileSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { groupBy } from '../../../core/base/group-by.js';
import { isWithin } from '../../system/process/within.js';
import type { Inventory } from './inventory.js';
import { stampOf, takeInventory } from './inventory.js';

const FILES_PER_TURN = 200;
/** Python writes these again. */
const BYTECODE = /\/__pycache__\/[^/]+\.pyc$/;

/** Calls `visit` on each path, and lets signals and other effects through meanwhile. False once `visit` is. */
async function every(
  paths: readonly string[],
  signal: AbortSignal,
  visit: (path: string) => boolean,
): Promise<boolean> {
  for (const [count, path] of paths.entries()) {
    if (count % FILES_PER_TURN === 0) await setImmediate(undefined, { signal });
    if (!visit(path)) return false;
  }
  return true;
}

/** An installer that links files from its own store, as pnpm does, would link them here too. */
function copyFile(from: string, to: string, isLinked: boolean): void {
  if (isLinked) linkSync(from, to);
  else copyFileSync(from, to, constants.COPYFILE_FICLONE);
}

/** A link within the worktree is made relative, and one that leads out of it absolute. */
function portableTarget(top: string, link: string): string {
  const written = readlinkSync(link);
  const target = resolve(dirname(link), written);
  if (!isWithin(top, target)) return target;
  return isAbsolute(written) ? relative(dirname(link), target) || '.' : written;
}

export interface Source {
  /** The worktree's real path. */
  readonly top: string;
  /** A part of that path which shows in it however it is encoded. */
  readonly mark: string;
}

export interface Saved {
  /** The text files that name the worktree. */
  readonly naming: string[];
  /** Set if some file reaches outside by a relative path, and so works only in a worktree that lies as deep. */
  readonly depth?: number;
}

export const depthOf = (path: string): number => path.split('/').length - 1;

/** Whether a file has a name outside these paths too. */
function linkedElsewhere(all: readonly Stats[]): (stats: Stats) => boolean {
  const names = groupBy(
    all.filter(({ nlink }) => nlink > 1),
    ({ ino }) => ino,
  );
  return ({ ino, nlink }) => nlink > (names.get(ino)?.length ?? 1);
}

/** Undefined if something names the worktree in a way that cannot be rewritten, as a compiled program may. */
export async function copyToStore(
  { top, mark }: Source,
  paths: readonly string[],
  store: string,
  signal: AbortSignal,
): Promise<Saved | undefined> {
  const all = new Map(Object.keys(takeInventory(top, paths)).map((path) => [path, lstatSync(top + path)]));
  const isLinked = linkedElsewhere([...all.values()]);
  const levelsInCache = depthOf(top.slice(top.lastIndexOf(mark)));
  const naming: string[] = [];
  let depth: number | undefined;
  function copy(path: string, stats: Stats | undefined): boolean {
    const [from, to] = [top + path, store + path];
    if (stats?.isDirectory()) mkdirSync(to, { recursive: true, mode: stats.mode | 0o700 });
    else if (stats?.isSymbolicLink()) symlinkSync(portableTarget(top, from), to);
    else if (!stats?.isFile()) return false;
    else if (!BYTECODE.test(path)) {
      const content = readFileSync(from);
      if (content.includes(mark)) {
        if (content.includes(0) || content.toString().replaceAll(top, '').includes(mark)) return false;
        naming.push(path);
      }
      if (content.includes('../'.repeat(depthOf(path) + levelsInCache))) depth = depthOf(top);
      copyFile(from, to, isLinked(stats));
    }
    return true;
  }
  for (const path of paths) mkdirSync(dirname(join(store, path)), { recursive: true });
  const isWhole = await every([...all.keys()], signal, (path) => copy(path, all.get(path)));
  return isWhole ? { naming, depth } : undefined;
}

export interface Stored {
  readonly folder: string;
  readonly paths: readonly string[];
  readonly inventory: Inventory;
  readonly origin: string;
  readonly naming: readonly string[];
}

/** False if the store is no longer as it was written. */
export function copyFromStore(stored: Stored, top: string, signal: AbortSignal): Promise<boolean> {
  const { folder, inventory, origin } = stored;
  const naming = new Set(stored.naming);
  for (const path of stored.paths) mkdirSync(dirname(join(top, path)), { recursive: true });
  return every(Object.keys(inventory), signal, (path) => {
    const [from, to] = [folder + path, top + path];
    const stats = lstatSync(from, { throwIfNoEntry: false });
    if (!stats || stampOf(stats) !== inventory[path]) return false;
    if (stats.isDirectory()) mkdirSync(to, { recursive: true, mode: stats.mode });
    else if (stats.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
    else if (!naming.has(path)) copyFile(from, to, stats.nlink > 1);
    else {
      const [older, newer] = [origin, top].map((name) => Buffer.from(name).toString('latin1'));
      const text = readFileSync(from, 'latin1')
        .split(older ?? '')
        .join(newer);
      writeFileSync(to, text, { encoding: 'latin1', mode: stats.mode });
    }
    return true;
  });
}
