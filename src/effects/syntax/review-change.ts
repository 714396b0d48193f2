import { resolve } from 'node:path';
import type { Review } from '../../core/source/review/report.js';
import { reviewFiles } from '../../core/source/review/rules.js';
import { type AgentVerdict, readVerdict } from '../../core/source/review/verdict.js';
import { errorCode, readIfPresent } from '../files.js';
import type { Sources } from './sources.js';

/** Reads the changed lines for unfinished work. */
export async function reviewChange(
  sources: Sources,
  base: string,
  tree: string,
  verdict?: AgentVerdict,
): Promise<Review> {
  const changes = await sources.trees.changes(base, tree);
  const files = await sources.changed(base, tree, changes);
  const deleted = await sources.read(
    base,
    changes.filter(({ status }) => status === 'deleted').map(({ path }) => path),
  );
  return { files, findings: reviewFiles(files, deleted), verdict };
}

export function loadVerdict(folder: string, path: string): AgentVerdict {
  try {
    return readVerdict(path, readIfPresent(resolve(folder, path)));
  } catch (error) {
    if (errorCode(error) === 'EISDIR') return readVerdict(path, '');
    throw error;
  }
}
