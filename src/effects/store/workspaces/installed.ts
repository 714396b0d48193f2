// The record of what set-up put into a worktree. Those files survive a change of tree, and never count as work.
import { hash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { readJsonIfValid } from '../../system/files.js';
import type { Checkout } from '../../system/git/snapshot.js';

const Installed = z.object({
  /** The digest of set-up's inputs. Absent if they are not known, in which case set-up runs for every use. */
  digest: z.string().optional(),
  /** The untracked files and folders that it made. */
  paths: z.array(z.string()),
  /** The tracked files that it edited, each with its `contentOf`. */
  edited: z.array(z.tuple([z.string(), z.string()])),
});
export type Installed = z.infer<typeof Installed>;

export const notePath = (checkout: Checkout): string => `${checkout.index}.installed`;

export const installedIn = (checkout: Checkout): Installed | undefined =>
  Installed.safeParse(readJsonIfValid(notePath(checkout))).data;

/** As ignore patterns. */
export function installedPatterns(checkout: Checkout): string[] {
  return installedIn(checkout)?.paths.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&')}`) ?? [];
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
