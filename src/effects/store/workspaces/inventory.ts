// Tests and agents write into installed folders too. An inventory separates their files from the installed ones.
import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { removeTree } from '../../system/files.js';

/** By path, a stamp that changes when the file does. */
export type Inventory = Record<string, string>;

export const stampOf = (stats: Stats): string =>
  stats.isDirectory() ? '' : `${stats.mode}:${stats.size}:${stats.mtimeMs}`;

export const withoutTime = (stamp: string): string => stamp.slice(0, stamp.lastIndexOf(':'));

/** Calls `visit` on each path, and descends into a folder if `visit` returns true. */
function walk(top: string, path: string, visit: (path: string, stamp: string) => boolean): void {
  const stats = lstatSync(`${top}/${path}`, { throwIfNoEntry: false });
  if (!stats) return;
  const stamp = stampOf(stats);
  if (!visit(`/${path}`, stamp) || !stats.isDirectory()) return;
  for (const name of readdirSync(`${top}/${path}`)) walk(top, `${path}/${name}`, visit);
}

export function takeInventory(top: string, paths: readonly string[]): Inventory {
  const inventory: Inventory = {};
  for (const root of paths) {
    walk(top, root, (path, stamp) => {
      inventory[path] = stamp;
      return true;
    });
  }
  return inventory;
}

/** Removes what was added since the inventory. False if anything in it was changed or deleted. */
export function restoreInventory(top: string, paths: readonly string[], inventory: Inventory): boolean {
  let intact = 0;
  for (const root of paths) {
    walk(top, root, (path, stamp) => {
      if (inventory[path] === undefined) removeTree(join(top, path));
      if (inventory[path] === stamp) intact++;
      return inventory[path] === stamp;
    });
  }
  return intact === Object.keys(inventory).length;
}
