import picomatch from 'picomatch';
import type { Finding } from '../../core/checks/result.js';
import { type ChangedFile, inlineTests, type SourceFile, stemOf } from '../../core/source/file.js';
import { languageOf } from '../../core/source/languages/table.js';
import { compareTestFiles } from '../../core/source/tests/compare.js';
import { usedBy } from '../../core/source/tests/scope.js';
import { roleOf } from '../../core/suites/paths.js';
import type { Trees } from '../git/trees.js';
import { isReadable, openSources, type Sources } from './sources.js';
import { helpersOf, testFilesMentioning } from './test-files.js';

/** Reads the tests of both trees, and reports what the older ones checked that the newer ones do not. */
export async function compareTests(
  trees: Trees,
  base: string,
  tree: string,
  changesTests: readonly string[],
): Promise<Finding[]> {
  const allChanges = await trees.changes(base, tree);
  const changes = allChanges.filter(({ path, oldPath }) => mayHoldTests(path) || mayHoldTests(oldPath));
  if (changes.length === 0) return [];
  const sources = openSources(trees);
  const oldPaths = changes.filter(({ status }) => status !== 'added').map(({ oldPath }) => oldPath);
  const older = (await sources.read(base, oldPaths)).filter(holdsTests);
  const newer = (await sources.changed(base, tree, changes)).filter(
    (file) => holdsTests(file) || (file.before && holdsTests(file.before)),
  );

  const callers = await callersOfHelpers(
    trees,
    sources,
    tree,
    older,
    changes.map(({ path }) => path),
  );
  const before = [...older, ...callers];
  const after: ChangedFile[] = [
    ...newer,
    ...callers.map((file) => ({ ...file, addedLines: new Set<number>(), before: file })),
  ];
  return compareTestFiles({
    before: { files: before, helpers: await helpersOf(trees, sources, base, before) },
    after: { files: after, helpers: await helpersOf(trees, sources, tree, after) },
    mayRewrite: changesTests.length > 0 ? picomatch([...changesTests], { dot: true }) : () => false,
    removesSource: allChanges.some(
      ({ oldPath, addedLines, removedLines }) =>
        roleOf(oldPath) === 'source' && removedLines.length > addedLines.length,
    ),
  });
}

function mayHoldTests(path: string): boolean {
  return (
    isReadable(path) &&
    (roleOf(path) === 'test' || (roleOf(path) === 'source' && languageOf(path)?.language.inlineTests !== undefined))
  );
}

function holdsTests(file: SourceFile): boolean {
  return roleOf(file.path) === 'test' || inlineTests(file).length > 0;
}

/** The untouched tests that use a changed file. They are what is weakened when a helper stops asserting. */
async function callersOfHelpers(
  trees: Trees,
  sources: Sources,
  tree: string,
  changed: readonly SourceFile[],
  paths: readonly string[],
): Promise<SourceFile[]> {
  const helpers = changed.filter(
    (file) =>
      roleOf(file.path) === 'test' &&
      !/\b(?:it|test|describe)\(|\b(?:def test|func Test|function test)/.test(file.text),
  );
  if (helpers.length === 0) return [];
  const words = helpers.flatMap((file) =>
    file.language.sharesFolder
      ? file.code.parts.flatMap((code) => (code.kind === 'function' ? [code.name] : []))
      : [stemOf(file.path)],
  );
  const candidates = await testFilesMentioning(trees, sources, tree, words, paths);
  return candidates.filter((file) => helpers.map(({ path }) => path).some(usedBy(file)));
}
