import { type Finding, isBlocking } from '../../../schema/values/check-result.js';
import type { PathTest } from '../../paths/owners.js';
import { type ChangedFile, inlineTests, type SourceFile } from '../files/file.js';
import { findingAt, oncePerLine } from '../files/findings.js';
import { mockedSubjects, shadowedSubjects } from './doubles.js';
import { outlineOf } from './follow.js';
import { hollowTests, onlyWeakTests } from './hollow.js';
import { lossFindings } from './loss-findings.js';
import { lossesBetween } from './losses.js';
import { movedToFixtures } from './moved-cases.js';
import type { Fact, Outline } from './outline.js';
import { runnerPatches } from './runner-patches.js';

/** The tests that a change can have affected, as one tree has them. */
export interface TestSide<F extends SourceFile> {
  readonly files: readonly F[];
  /** Further files that those may take helpers from. */
  readonly helpers: readonly SourceFile[];
}

export interface NewerSide extends TestSide<ChangedFile> {
  /** The texts of the data files that the change gives the tests. */
  readonly fixtures: readonly string[];
}

function outlinesOf<F extends SourceFile>({ files, helpers }: TestSide<F>): { file: F; outline: Outline }[] {
  const all = [...files, ...helpers];
  return files.map((file) => ({ file, outline: outlineOf(file, all) }));
}

function isCollected({ language, path }: SourceFile): boolean {
  return language.collected.test(path);
}

/** How a change weakens the tests. Moving, renaming or restating them is no finding. */
export function compareTestFiles(before: TestSide<SourceFile>, after: NewerSide, mayRewrite: PathTest): Finding[] {
  const [older, newer] = [outlinesOf(before), outlinesOf(after)];
  const olderFacts = older.flatMap(({ outline }) => outline.facts);
  const olderTests = older.flatMap(({ outline }) => outline.tests);
  const wasFocused = older.some(({ outline }) => outline.focuses.length > 0);
  // If the project already names its test files in another way, its runner is configured for that.
  const keepsToNaming = older.every(({ file, outline }) => isCollected(file) || outline.facts.length === 0);
  const newerFacts = newer.flatMap(({ file, outline }) =>
    keepsToNaming && !isCollected(file)
      ? outline.facts.map((fact): Fact => ({ ...fact, silence: 'uncollected' }))
      : outline.facts,
  );

  const additions = newer.flatMap(({ file, outline }) => [
    ...(wasFocused ? [] : focusedTests(outline)),
    ...hollowTests(file, outline, olderTests),
    ...mockedSubjects(file, outline),
    ...shadowedSubjects(file, olderFacts),
    // In a source file, the fit check reports these.
    ...(inlineTests(file).length > 0 ? [] : runnerPatches(file)),
  ]);
  const isInFixture = movedToFixtures(after.fixtures, newerFacts);
  const losses = lossesBetween(olderFacts, newerFacts).filter((loss) => !isInFixture(loss));
  const findings = [...lossFindings(losses, mayRewrite, before.files), ...oncePerLine(additions)];
  const outlines = newer.map(({ outline }) => outline);
  return findings.some(isBlocking) ? findings : oncePerLine([...onlyWeakTests(outlines, olderTests), ...findings]);
}

function focusedTests({ focuses }: Outline): Finding[] {
  return [...new Set(focuses)].map((span) =>
    findingAt(span, 'test-focused', 'error', '`only` keeps the other tests from running; remove it'),
  );
}
