import { roleOf } from '../../../../core/analysis/paths/paths.js';
import { handEditedFindings } from '../../../../core/analysis/suites/harness/generated.js';
import { doubtedIfProduct, isAboutAssertions } from '../../../../core/analysis/suites/harness/outcomes.js';
import { HARNESS_RULES } from '../../../../core/analysis/suites/harness/rules.js';
import type { Finding } from '../../../../core/schema/values/check-result.js';
import type { Trees } from '../../../system/git/trees.js';
import { readEdits } from './edits.js';

/** Finds scripts, set-up code, settings, dependencies and generated files that were changed to make the work pass. */
export async function harnessFindings(trees: Trees, base: string, tree: string): Promise<Finding[]> {
  const all = await trees.changes(base, tree);
  if (all.length === 0) return [];
  const changes = all.filter(({ status }) => status !== 'deleted');
  const paths = changes.map(({ path }) => path);
  const read = changes.filter(
    ({ status, path }) => status !== 'added' || HARNESS_RULES.some((rule) => rule.reads(path)),
  );
  const edits = await readEdits(trees, base, tree, read);
  const found = edits.flatMap((edit) =>
    HARNESS_RULES.filter((rule) => rule.reads(edit.path)).flatMap((rule) => rule.findings(edit, paths)),
  );
  const sourcePaths = found.some(isAboutAssertions)
    ? (await trees.list(base)).filter((path) => roleOf(path) === 'source')
    : [];
  const sources = await trees.readMany(base, sourcePaths);
  return [
    ...found.map((finding) => (isAboutAssertions(finding) ? doubtedIfProduct(finding, sources) : finding)),
    ...handEditedFindings({
      edits: edits.filter(({ before, after }) => before !== undefined && before !== after),
      changed: all.map(({ path }) => path),
      files: await trees.list(tree),
      attributes: (await trees.read(base, '.gitattributes')) ?? '',
    }),
  ];
}
