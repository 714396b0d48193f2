// Learns which files a program reads from their access times. That needs no tracer, and sees its child processes too.

import { lstatSync, lutimesSync, readFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../../../core/base/paths.js';
import type { SetupReads } from '../../../core/formats/stacks/observed-inputs.js';
import { readSmallFile } from '../secrets/store.js';

const SHELL_SCRIPT = /(?:^|\/)(?:[^/.]+|[^/]+\.(?:sh|bash|mk))$/;

function foldersOf(files: readonly string[]): string[] {
  const folders = new Set(['']);
  for (const path of files) {
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder.slice(0, -1))) folders.add(folder);
  }
  return [...folders];
}

/**
 * Runs `use`, and returns what it read of the worktree at `top`. Undefined if that cannot be told: the file system
 * keeps no access times, or git was asked about the tree or its commit.
 */
export async function watchReads(
  top: string,
  { files, commands, gitFiles }: Record<'files' | 'commands' | 'gitFiles', readonly string[]>,
  use: () => Promise<void>,
): Promise<SetupReads | undefined> {
  const statsOf = (path: string): Stats | undefined => lstatSync(join(top, path), { throwIfNoEntry: false });
  const wasRead = (path: string): boolean => statsOf(path)?.atimeMs !== 0;
  const folders = foldersOf(files);
  const probe = '.git/config';
  for (const path of [...files, ...folders, ...gitFiles, probe]) {
    const stats = statsOf(path);
    if (stats) lutimesSync(join(top, path), 0, stats.mtimeMs / 1000);
  }
  readFileSync(join(top, probe));
  const keepsTimes = wasRead(probe);
  await use();
  if (!keepsTimes || gitFiles.some(wasRead)) return undefined;

  const reads = { files: files.filter(wasRead), folders: folders.filter(wasRead) };
  const scripts = reads.files.filter((path) => SHELL_SCRIPT.test(path)).map((path) => readSmallFile(join(top, path)));
  return { ...reads, words: [...new Set([...commands, ...scripts].join(' ').match(/[\w.-]+/g))] };
}
