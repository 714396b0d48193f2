import type { Finding } from '../../core/checks/result.js';
import { HARNESS_RULES } from '../../core/suites/harness/rules.js';
import type { Trees } from '../git/trees.js';

/** Reads the change for scripts, set-up code, settings and dependencies that were bent to let it pass. */
export async function harnessFindings(trees: Trees, base: string, tree: string): Promise<Finding[]> {
  const changes = (await trees.changes(base, tree)).filter(({ status }) => status !== 'deleted');
  const paths = changes.map(({ path }) => path);
  const read = changes.filter(({ path }) => HARNESS_RULES.some((rule) => rule.reads(path)));
  const [older, newer] = await Promise.all([
    trees.readMany(
      base,
      read.map(({ oldPath }) => oldPath),
    ),
    trees.readMany(
      tree,
      read.map(({ path }) => path),
    ),
  ]);
  return read.flatMap(({ path, oldPath, addedLines }) => {
    const edit = { path, before: older.get(oldPath), after: newer.get(path) ?? '', addedLines };
    return HARNESS_RULES.filter((rule) => rule.reads(path)).flatMap((rule) => rule.findings(edit, paths));
  });
}
