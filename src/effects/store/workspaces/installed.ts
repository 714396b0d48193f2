// The record of what set-up put into a worktree. Those files survive a change of tree, and never count as work.

import { hash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { SetupReads } from '../../../core/formats/stacks/observed-inputs.js';
import { pathsIn, readJsonIfValid, replaceFile } from '../../system/files.js';
import type { Checkout } from '../../system/git/snapshot.js';
import { isToolOutput } from '../../system/git/snapshot.js';
import { toolsFolderOf } from '../../system/process/tools-folder.js';
import type { Inventory } from './inventory.js';
import { restoreInventory, takeInventory, withoutTime } from './inventory.js';

const Installed = z.object({
  /** The digest of set-up's inputs. Absent if it must run again for the next use. */
  digest: z.string().optional(),
  key: z.string().optional(),
  reads: SetupReads.optional(),
  /** The tree for which set-up ran in this very worktree. Absent if its result was copied. */
  ranOn: z.string().optional(),
  /** The untracked files and folders that it made. */
  paths: z.array(z.string()),
  /** The same, with the files of each small folder in its place. An agent may well add its own to such a folder. */
  files: z.array(z.string()).optional(),
  /** What the worktree's own Python environment then held. */
  packages: z.string().optional(),
  /** The tracked files that it edited, each with its `contentOf`. */
  edited: z.array(z.tuple([z.string(), z.string()])),
});
export type Installed = z.infer<typeof Installed>;

export const notePath = (checkout: Checkout): string => `${checkout.index}.installed`;

export const installedIn = (checkout: Checkout): Installed | undefined =>
  Installed.safeParse(readJsonIfValid(notePath(checkout))).data;

/** As ignore patterns. */
export function installedPatterns(checkout: Checkout, which: 'paths' | 'files'): string[] {
  return installedIn(checkout)?.[which]?.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&')}`) ?? [];
}

/** More files than this are named by their folder, so that they fit a command line. */
export const LISTED_FILES = 200;
const MAX_PATTERNS = 1000;

export function filesOrFolder(folder: string, inventory: Inventory): string[] {
  const files = Object.entries(inventory).filter(([, stamp]) => stamp !== '');
  return files.length > LISTED_FILES ? [folder] : files.map(([path]) => path.slice(1));
}

/** The names of the packages that were installed into the worktree's own Python environment. */
export function pythonPackagesIn(top: string): string[] {
  const versions = pathsIn(join(toolsFolderOf(top).python, 'venv/lib'));
  const paths = versions.flatMap((version) => pathsIn(join(version, 'site-packages')));
  return paths.map((path) => basename(path)).filter((name) => !name.endsWith('.pth') && name !== '__pycache__');
}

/** Equal for as long as the file's bytes and mode are. */
export function contentOf(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return `${stats?.mode}:${stats?.isFile() ? hash('sha256', readFileSync(path)) : ''}`;
}

/** The tracked files that set-up edited, and nothing since. */
export function editedBySetup(checkout: Checkout): string[] {
  const edited = installedIn(checkout)?.edited ?? [];
  return edited.filter(([path, content]) => contentOf(join(checkout.dir, path)) === content).map(([path]) => path);
}

const inventoryPath = (checkout: Checkout): string => `${checkout.index}.inventory`;

export function noteInstalled(checkout: Checkout, installed: Installed): void {
  const listed = installed.paths.filter((path) => installed.digest || !isToolOutput(path));
  const inventories = listed.map((path) => [path, takeInventory(checkout.dir, [path])] as const);
  const each = inventories.flatMap(([path, inventory]) => (isToolOutput(path) ? [] : filesOrFolder(path, inventory)));
  const files = each.length > MAX_PATTERNS ? installed.paths : each;
  const whole = Object.fromEntries(inventories.flatMap(([, inventory]) => Object.entries(inventory)));
  if (installed.digest) replaceFile(inventoryPath(checkout), JSON.stringify(whole));
  const packages = pythonPackagesIn(checkout.dir).join();
  replaceFile(notePath(checkout), JSON.stringify({ ...installed, files, packages }));
}

/** Whether one of these paths is now a file or a folder of the tree. */
export function isTrackedNow(paths: readonly string[], files: readonly string[]): boolean {
  return paths.some((path) => files.some((file) => file === path || file.startsWith(`${path}/`)));
}

/** Leaves the installed files as set-up left them. False if it cannot. */
export function restoreInstalled(
  checkout: Checkout,
  { paths, packages }: Installed,
  files: readonly string[],
): boolean {
  if (packages !== pythonPackagesIn(checkout.dir).join()) return false;
  const inventory = readJsonIfValid(inventoryPath(checkout)) as Inventory | undefined;
  return !isTrackedNow(paths, files) && inventory !== undefined && restoreInventory(checkout.dir, paths, inventory);
}

/** Whether set-up ran for another tree, and is kept for this one only because the files that it read are the same. */
export function isGuessedFor(checkout: Checkout, tree: string): boolean {
  const installed = installedIn(checkout);
  return installed?.reads !== undefined && installed.ranOn !== tree;
}

/** What set-up read and made, without the times. */
export function outcomeOfSetup(checkout: Checkout): string {
  const inventory = (readJsonIfValid(inventoryPath(checkout)) ?? {}) as Inventory;
  const made = Object.entries(inventory).map(([path, stamp]) => `${path} ${withoutTime(stamp)}`);
  return hash('sha256', JSON.stringify([installedIn(checkout)?.reads?.files.toSorted(), made.sort()]));
}
