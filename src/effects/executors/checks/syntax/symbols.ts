import { symbolsAt } from '../../../../core/analysis/source/files/symbols.js';
import type { Trees } from '../../../system/git/trees.js';
import { openSources, type Sources } from './sources.js';

/** The functions, classes and methods that a change added, edited or removed. A method is `Class.method`. */
export async function changedSymbols(
  trees: Trees,
  base: string,
  tree: string,
  sources: Sources = openSources(trees),
): Promise<{ path: string; symbol: string }[]> {
  const changes = await trees.changes(base, tree);
  const oldPaths = changes.filter((change) => change.removedLines.length > 0).map((change) => change.oldPath);
  const newPaths = changes.filter((change) => change.addedLines.length > 0).map((change) => change.path);
  const older = new Map((await sources.read(base, oldPaths)).map((file) => [file.path, file]));
  const newer = new Map((await sources.read(tree, newPaths)).map((file) => [file.path, file]));

  return changes.flatMap(({ path, oldPath, addedLines, removedLines }) => {
    const [before, after] = [older.get(oldPath), newer.get(path)];
    const symbols = [
      ...(after ? symbolsAt(after, addedLines) : []),
      ...(before ? symbolsAt(before, removedLines) : []),
    ];
    return [...new Set(symbols)].map((symbol) => ({ path, symbol }));
  });
}
