import type { Edit } from '../../../../core/analysis/suites/harness/edit.js';
import type { FileChange, Trees } from '../../../system/git/trees.js';

/** Both texts of each changed file. A deleted one is empty afterwards. */
export async function readEdits(
  trees: Trees,
  base: string,
  tree: string,
  changes: readonly FileChange[],
): Promise<Edit[]> {
  const [oldPaths, paths] = [changes.map(({ oldPath }) => oldPath), changes.map(({ path }) => path)];
  const [older, newer] = await Promise.all([trees.readMany(base, oldPaths), trees.readMany(tree, paths)]);
  return changes.map(({ path, oldPath, addedLines }) => ({
    path,
    before: older.get(oldPath),
    after: newer.get(path) ?? '',
    addedLines,
  }));
}
