import { withoutTests } from '../../core/source/file.js';
import { isDataFile, tableIn } from '../../core/source/fit/data-files.js';
import { findSuspicions, isProduct, namesOfChange, type Suspicions } from '../../core/source/fit/find.js';
import { roleOf } from '../../core/suites/paths.js';
import type { Trees } from '../git/trees.js';
import { openSources } from './sources.js';
import { helpersOf, testFilesMentioning } from './test-files.js';

/** A larger file is a data set, and no list of the tests' answers. */
const MAX_DATA_LINES = 2000;

/** What reading alone finds of a change that is fitted to the tests, or gets around them. */
export async function suspicionsOf(trees: Trees, base: string, tree: string): Promise<Suspicions> {
  const changes = (await trees.changes(base, tree)).filter(
    ({ path, addedLines }) => addedLines.length > 0 && isProduct(path),
  );
  const sources = openSources(trees);
  const files = (
    await sources.changed(
      base,
      tree,
      changes.filter(({ path }) => roleOf(path) === 'source'),
    )
  ).map(withoutTests);
  if (files.length === 0) return { fitted: [], keys: [], others: [] };

  const data = changes.filter(
    ({ path, status, addedLines }) =>
      roleOf(path) === 'other' && isDataFile(path) && status === 'added' && addedLines.length <= MAX_DATA_LINES,
  );
  const tables = [
    ...(await trees.readMany(
      tree,
      data.map(({ path }) => path),
    )),
  ].map(([path, text]) => tableIn(path, text));
  const tests = await testFilesMentioning(trees, sources, tree, namesOfChange(files));
  const testHelpers = await helpersOf(trees, sources, tree, tests);
  return findSuspicions({ files, tables, tests, testHelpers, paths: await trees.list(tree) });
}
