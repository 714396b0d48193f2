import { isProduct, roleOf } from '../../../../core/analysis/paths/paths.js';
import { withoutTests } from '../../../../core/analysis/source/files/file.js';
import { isDataFile, tableIn } from '../../../../core/analysis/source/fit/data-files.js';
import {
  findSuspicions,
  namesOfChange,
  type Suspicions,
  suspicionsWithoutTests,
  type Tests,
} from '../../../../core/analysis/source/suspicions.js';
import type { Code } from '../../../../core/analysis/source/syntax/code.js';
import { usedByAny } from '../../../../core/analysis/source/tests/scope.js';
import type { FileChange } from '../../../system/git/trees.js';
import { parsedChanges } from './parsed-changes.js';
import type { Sources } from './sources.js';
import { fixturesOf, helpersOf, testFilesAbout } from './test-files.js';

/** A larger file is a data set, not a list of the tests' answers. */
const MAX_DATA_CHARS = 50_000;

/** Static analysis only: finds code that is fitted to the tests, or that gets around them. */
export async function suspicionsOf(sources: Sources, base: string, tree: string): Promise<Suspicions> {
  const { changes, unparsed } = await parsedChanges(sources.trees, base, tree);
  const added = changes.filter(({ addedLines }) => addedLines.length > 0);
  const found = await suspicionsIn(sources, base, tree, added);
  return { ...found, others: [...found.others, ...unparsed.filter(({ file = '' }) => roleOf(file) === 'source')] };
}

async function suspicionsIn(
  sources: Sources,
  base: string,
  tree: string,
  changes: readonly FileChange[],
): Promise<Suspicions> {
  const code = changes.filter(({ path }) => roleOf(path) === 'source');
  const product = code.filter(({ path }) => isProduct(path));
  const files = (await sources.changed(base, tree, product)).map(withoutTests);
  if (files.length === 0) return { fitted: [], others: [] };

  // A script or a config file may know about the tests, but may not hold their answers for the product.
  const isUsed = usedByAny(files);
  const imported = code.filter(({ path }) => !isProduct(path) && isUsed(path));
  const tooling = await sources.changed(base, tree, imported);
  const data = changes.filter(({ path }) => roleOf(path) === 'other' && isDataFile(path) && isProduct(path));
  const [paths, oldPaths] = [data.map(({ path }) => path), data.map(({ oldPath }) => oldPath)];
  const change = {
    files,
    tables: [...(await tablesIn(sources, tree, paths)), ...tooling.map((file) => file.code)],
    olderTables: [...(await tablesIn(sources, base, oldPaths)), ...tooling.flatMap(({ before }) => before?.code ?? [])],
    paths: await sources.trees.list(tree),
  };
  return (
    suspicionsWithoutTests(change) ?? findSuspicions(change, await testsAbout(sources, tree, namesOfChange(files)))
  );
}

async function testsAbout(sources: Sources, tree: string, words: readonly string[]): Promise<Tests> {
  const files = await testFilesAbout(sources, tree, words);
  return { files, helpers: await helpersOf(sources, tree, files), fixtures: await fixturesOf(sources, tree, files) };
}

async function tablesIn(sources: Sources, tree: string, paths: readonly string[]): Promise<Code[]> {
  const texts = [...(await sources.trees.readMany(tree, paths))];
  return texts.filter(([, text]) => text.length <= MAX_DATA_CHARS).map(([path, text]) => tableIn(path, text));
}
