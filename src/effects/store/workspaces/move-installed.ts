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

/**
 * Returns the text files that name the worktree. Undefined if something names it in a way that cannot be rewritten,
 * as a compiled program may.
 */
export async function copyToStore(
  { top, mark }: Source,
  paths: readonly string[],
  store: string,
  signal: AbortSignal,
): Promise<string[] | undefined> {
  const naming: string[] = [];
  function copy(path: string, from: string, to: string, stats: Stats): boolean {
    if (stats.isDirectory()) mkdirSync(to, { recursive: true });
    else if (stats.isSymbolicLink()) symlinkSync(portableTarget(top, from), to);
    else if (!stats.isFile()) return false;
    else if (!BYTECODE.test(path)) {
      const content = readFileSync(from);
      if (content.includes(mark)) {
        if (content.includes(0) || content.toString().replaceAll(top, '').includes(mark)) return false;
        naming.push(path);
      }
      copyFile(from, to, stats.nlink > 1);
    }
    return true;
  }
  for (const path of paths) mkdirSync(dirname(join(store, path)), { recursive: true });
  const all = Object.keys(takeInventory(top, paths));
  const isWhole = await every(all, signal, (path) => copy(path, top + path, store + path, lstatSync(top + path)));
  return isWhole ? naming : undefined;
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
    if (stats.isDirectory()) mkdirSync(to, { recursive: true });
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
