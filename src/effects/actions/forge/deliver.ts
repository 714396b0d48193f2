import { join, resolve } from 'node:path';
import { invariant } from '../../../core/base/refusal.js';
import { nameOfCopy } from '../../../core/reports/views/files.js';
import { scopeFolder } from '../../../core/workflows/forge/folder.js';
import type { Run } from '../../store/runs/run.js';
import { readIfPresent, replaceFile } from '../../system/files.js';

export interface Delivery {
  readonly folder: string;
  readonly files: readonly string[];
  /** Files that were there with other content, and were left alone. */
  readonly kept: readonly string[];
}

/**
 * A finished scope goes to its folder. An unfinished one stays in the run's folder, so that it is not mistaken for
 * ready.
 */
export function deliverScope({ state, project, dir }: Run): Delivery {
  const isReady = state.outcome?.status === 'DONE';
  const { out } = invariant(state.scope.forge, 'it is a forge run');
  const folder = isReady ? resolve(project.root, out) : join(dir, 'draft');
  const files = new Map([...scopeFolder(state)].map(([name, text]) => [isReady ? name : nameOfCopy(name), text]));
  const kept: string[] = [];
  for (const [name, text] of files) {
    const path = join(folder, name);
    if (isReady && (readIfPresent(path) ?? text) !== text) kept.push(name);
    else replaceFile(path, text);
  }
  return { folder, files: [...files.keys()], kept };
}
