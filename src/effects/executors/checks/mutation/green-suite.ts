import { withTestsSkipped } from '../../../../core/analysis/mutation/skip-tests.js';
import { roleOf } from '../../../../core/analysis/paths/paths.js';
import { filesOf, idOf, withStatus } from '../../../../core/analysis/suites/report.js';
import type { TestId } from '../../../../core/schema/values/check-result.js';
import type { CheckContext } from '../context/context.js';
import { withoutFiles } from '../suites/grafts.js';
import { knownSuite, suiteOn } from '../suites/suite-on.js';

export interface GreenSuite {
  /** Absent if the suite is red whatever is left out. */
  readonly tree?: string;
  readonly red: readonly TestId[];
  /** Test files that were left out whole, with their green tests. */
  readonly files: readonly string[];
}

/** `tree` without the red tests that the test gate excused. Each would seem to kill every mutant, or stop the tool. */
export async function withGreenSuite(context: CheckContext, tree: string): Promise<GreenSuite> {
  const { trees } = context;
  const submitted = await knownSuite(context, context.tree);
  if (!submitted || submitted.exitCode === 0) return { tree, red: [], files: [] };

  const red = withStatus(submitted, 'failed').map(idOf);
  const texts = await trees.readMany(tree, [...filesOf(red)].filter(Boolean));
  const skipped = await trees.write(tree, withTestsSkipped(texts, red));
  const report = await suiteOn(context, skipped);
  if (report.exitCode === 0) return { tree: skipped, red, files: [] };

  const files = [...filesOf(withStatus(report, 'failed'))].filter((file) => roleOf(file) === 'test');
  const reduced = files.length > 0 ? await withoutFiles(trees, skipped, files) : skipped;
  return (await suiteOn(context, reduced)).exitCode === 0 ? { tree: reduced, red, files } : { red, files };
}
