import { isTestSide, roleOf } from '../../../../core/analysis/paths/paths.js';
import type { SourceFile } from '../../../../core/analysis/source/files/file.js';
import { languageOf } from '../../../../core/analysis/source/languages/table.js';
import { usedByAny } from '../../../../core/analysis/source/tests/scope.js';
import { isReadable, type Sources } from './sources.js';

/** These bound the time that one search spends parsing. A small suite is read whole. */
const MAX_RELATED_CHARS = 250_000;
const MAX_UNRELATED_CHARS = 40_000;
const MAX_FIXTURES = 40;
const MAX_FIXTURE_CHARS = 20_000;

function inlineMarker(path: string): RegExp | undefined {
  return roleOf(path) === 'source' ? languageOf(path)?.language.inlineTests?.marker : undefined;
}

export function mayHoldTests(path: string): boolean {
  return isReadable(path) && (roleOf(path) === 'test' || inlineMarker(path) !== undefined);
}

/** Beyond this many words, a text is read once for whole words, and not once for each. */
const MAX_SEARCHES = 100;

function mentionCounter(words: ReadonlySet<string>): (text: string) => number {
  if (words.size <= MAX_SEARCHES) return (text) => [...words].filter((word) => text.includes(word)).length;
  return (text) => [...new Set(text.match(/\w+/g))].filter((word) => words.has(word)).length;
}

/** The test files, up to a size limit, beginning with those that mention most of these words. */
export async function testFilesAbout(sources: Sources, tree: string, words: readonly string[]): Promise<SourceFile[]> {
  const texts = await sources.trees.readMany(tree, (await sources.trees.list(tree)).filter(mayHoldTests));
  const mentionsIn = mentionCounter(new Set(words));
  const ranked = [...texts]
    .filter(([path, text]) => inlineMarker(path)?.test(text) ?? true)
    .map(([path, text]) => ({ path, text, mentions: mentionsIn(text) }))
    .sort((a, b) => b.mentions - a.mentions || a.text.length - b.text.length);
  const chosen = new Map<string, string>();
  let chars = 0;
  for (const { path, text, mentions } of ranked) {
    const isBest = chosen.size === 0 && mentions > 0;
    if (!isBest && chars + text.length > (mentions > 0 ? MAX_RELATED_CHARS : MAX_UNRELATED_CHARS)) continue;
    chosen.set(path, text);
    chars += text.length;
  }
  return sources.parse(chosen);
}

/** The other files of the tests from which these ones take helpers and tables. */
export async function helpersOf(sources: Sources, tree: string, files: readonly SourceFile[]): Promise<SourceFile[]> {
  if (files.length === 0) return [];
  const paths = (await sources.trees.list(tree)).filter(usedByAny(files));
  return sources.read(tree, paths.filter(isTestSide));
}

/** The snapshots of these tests, and the small fixtures whose names or folders they mention. */
export async function fixturesOf(
  sources: Sources,
  tree: string,
  tests: readonly SourceFile[],
): Promise<Map<string, string>> {
  const belongs = (path: string): boolean => {
    const [name = '', folder = name] = path.split('/').reverse();
    if (name.endsWith('.snap')) return tests.some((test) => `${test.path}.snap`.endsWith(name));
    return tests.some(({ text }) => text.includes(name) || (!/^tests?$/.test(folder) && text.includes(folder)));
  };
  const paths = (await sources.trees.list(tree)).filter((path) => roleOf(path) === 'fixture' && belongs(path));
  const texts = await sources.trees.readMany(tree, paths.slice(0, MAX_FIXTURES));
  return new Map([...texts].filter(([, text]) => text.length <= MAX_FIXTURE_CHARS));
}
