import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Review } from '../../../../core/analysis/source/review/report.js';
import { reviewFiles } from '../../../../core/analysis/source/review/rules.js';
import { type AgentVerdict, readVerdict } from '../../../../core/analysis/source/review/verdict.js';
import { Refused } from '../../../system/refused.js';
import { readUserFile } from '../../../system/user-file.js';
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
  const file = resolve(folder, path);
  try {
    return readVerdict(path, existsSync(file) ? readUserFile(file, 'verdict file') : undefined);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { passed: false, unmetCriteria: [`${error.refusal.message}: ${error.refusal.hint}`] };
  }
}
