import { lstatSync } from 'node:fs';
import { errorCode, pathsIn, removeFile } from '../../system/files.js';
import { removeLargeTree } from '../../system/remove-large.js';

export type RemovalKind = 'worktree' | 'temporary files' | 'cached answer' | 'abandoned cache' | 'run';

export interface Removal {
  readonly kind: RemovalKind;
  readonly path: string;
  readonly bytes: number;
}

/** Removes paths, or in a dry run only lists them, and records their sizes. */
export interface Bin {
  readonly isDryRun: boolean;
  readonly removals: readonly Removal[];
  add(kind: RemovalKind, path: string): Promise<void>;
}

function sizeOf(path: string): number {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory() ? pathsIn(path).reduce((sum, inner) => sum + sizeOf(inner), 0) : stats.size;
  } catch (error) {
    if (errorCode(error) === 'EACCES' || errorCode(error) === 'ENOENT') return 0;
    throw error;
  }
}

export function openBin(isDryRun: boolean): Bin {
  const removals: Removal[] = [];
  return {
    isDryRun,
    removals,
    async add(kind, path) {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (!stats) return;
      removals.push({ kind, path, bytes: sizeOf(path) });
      if (isDryRun) return;
      if (stats.isDirectory()) await removeLargeTree(path);
      else removeFile(path);
    },
  };
}
