import {
  RESOLVER_CONFIG,
  reasonToSkip,
  type Text,
  unparsedFindings,
} from '../../../../core/analysis/suites/unparsed.js';
import type { Finding } from '../../../../core/schema/values/check-result.js';
import type { FileChange, Trees } from '../../../system/git/trees.js';
import { isOwnCode } from './sources.js';

export interface ParsedChanges {
  /** Without the files that are left unparsed. */
  readonly changes: FileChange[];
  /** Says which those are. */
  readonly unparsed: Finding[];
}

/** The changes between two trees, less the minified and generated files that need no parsing. */
export async function parsedChanges(trees: Trees, base: string, tree: string): Promise<ParsedChanges> {
  const changes = await trees.changes(base, tree);
  const code = changes.filter(({ path, status }) => isOwnCode(path) && status !== 'deleted');
  const [texts, oldTexts] = await Promise.all([
    trees.readMany(
      tree,
      code.map(({ path }) => path),
    ),
    trees.readMany(
      base,
      code.filter(({ status }) => status !== 'added').map(({ oldPath }) => oldPath),
    ),
  ]);
  const changed = code.map(
    ({ path, oldPath }): Text => ({ path, text: texts.get(path) ?? '', before: oldTexts.get(oldPath) }),
  );
  if (!changed.some(reasonToSkip)) return { changes, unparsed: [] };

  const rest = (await trees.list(tree)).filter(
    (path) => !texts.has(path) && (isOwnCode(path) || RESOLVER_CONFIG.test(path)),
  );
  const unchanged = [...(await trees.readMany(tree, rest))].map(([path, text]) => ({ path, text }));
  const unparsed = unparsedFindings(changed, unchanged);
  const skipped = new Set(unparsed.map(({ file }) => file));
  return { changes: changes.filter(({ path }) => !skipped.has(path)), unparsed };
}
