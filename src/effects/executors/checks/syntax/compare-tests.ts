import { matching } from '../../../../core/analysis/paths/owners.js';
import { isTestSide, roleOf } from '../../../../core/analysis/paths/paths.js';
import { inlineTests, type SourceFile } from '../../../../core/analysis/source/files/file.js';
import { isDataFile } from '../../../../core/analysis/source/fit/data-files.js';
import { declarationsIn } from '../../../../core/analysis/source/syntax/declarations.js';
import { compareTestFiles } from '../../../../core/analysis/source/tests/compare.js';
import { outlineOf } from '../../../../core/analysis/source/tests/follow.js';
import { usedBy } from '../../../../core/analysis/source/tests/scope.js';
import { stemOf } from '../../../../core/base/paths.js';
import type { Finding } from '../../../../core/schema/values/check-result.js';
import type { FileChange } from '../../../system/git/trees.js';
import { parsedChanges } from './parsed-changes.js';
import type { Sources } from './sources.js';
import { helpersOf, mayHoldTests, testFilesAbout } from './test-files.js';

/** Reads the tests of both trees, and reports what the older ones checked that the newer ones do not. */
export async function compareTests(
  sources: Sources,
  base: string,
  tree: string,
  changesTests: readonly string[],
): Promise<Finding[]> {
  const { changes, unparsed } = await parsedChanges(sources.trees, base, tree);
  const findings = await compareChanged(sources, base, tree, changes, changesTests);
  return [...findings, ...unparsed.filter(({ file = '' }) => isTestSide(file))];
}

async function compareChanged(
  sources: Sources,
  base: string,
  tree: string,
  allChanges: readonly FileChange[],
  changesTests: readonly string[],
): Promise<Finding[]> {
  const changes = allChanges.filter(({ path, oldPath }) => mayHoldTests(path) || mayHoldTests(oldPath));
  if (changes.length === 0) return [];
  const oldPaths = changes.filter(({ status }) => status !== 'added').map(({ oldPath }) => oldPath);
  const older = (await sources.read(base, oldPaths)).filter(holdsTests);
  const newer = (await sources.changed(base, tree, changes)).filter((file) => [file, file.before].some(holdsTests));

  const touched = new Set(changes.map(({ path }) => path));
  const callers = (await callersOfHelpers(sources, tree, older)).filter(({ path }) => !touched.has(path));
  const before = [...older, ...callers];
  const after = [...newer, ...callers.map((file) => ({ ...file, addedLines: new Set<number>(), before: file }))];
  const fixtures = allChanges.map(({ path }) => path).filter((path) => roleOf(path) === 'fixture' && isDataFile(path));
  return compareTestFiles(
    { files: before, helpers: await helpersOf(sources, base, before) },
    {
      files: after,
      helpers: await helpersOf(sources, tree, after),
      fixtures: [...(await sources.trees.readMany(tree, fixtures)).values()],
    },
    matching(changesTests),
  );
}

/** The changed test files of the base in which reading finds no test: another language, or a style that we do not know. */
export async function unreadTestFiles(sources: Sources, base: string, tree: string): Promise<string[]> {
  const paths = (await sources.trees.changes(base, tree)).flatMap(({ status, oldPath }) =>
    status !== 'added' && roleOf(oldPath) === 'test' ? [oldPath] : [],
  );
  const read = (await sources.read(base, paths)).filter((file) => outlineOf(file, []).tests.length > 0);
  return paths.filter((path) => !read.some((file) => file.path === path));
}

function holdsTests(file: SourceFile | undefined): boolean {
  return file !== undefined && (roleOf(file.path) === 'test' || inlineTests(file).length > 0);
}

/** The tests that use a changed helper file. They are weakened if a helper stops asserting. */
async function callersOfHelpers(sources: Sources, tree: string, changed: readonly SourceFile[]): Promise<SourceFile[]> {
  const helpers = changed.filter((file) => outlineOf(file, []).tests.length === 0);
  if (helpers.length === 0) return [];
  const words = helpers.flatMap((file) => [
    stemOf(file.path),
    ...declarationsIn(file.code).map(({ code }) => code.name),
  ]);
  const paths = helpers.map(({ path }) => path);
  return (await testFilesAbout(sources, tree, words)).filter((file) => paths.some(usedBy(file)));
}
