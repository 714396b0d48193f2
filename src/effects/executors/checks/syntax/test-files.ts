import { isTestSide, roleOf } from '../../../../core/analysis/paths/paths.js';
import type { SourceFile } from '../../../../core/analysis/source/files/file.js';
import { languageOf } from '../../../../core/analysis/source/languages/table.js';
import { usedBy } from '../../../../core/analysis/source/tests/scope.js';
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

/** The test files, up to a size limit, beginning with those that mention most of these words. */
export async function testFilesAbout(sources: Sources, tree: string, words: readonly string[]): Promise<SourceFile[]> {
  const texts = await sources.trees.readMany(tree, (await sources.trees.list(tree)).filter(mayHoldTests));
  const wanted = [...new Set(words)];
  const ranked = [...texts]
    .filter(([path, text]) => inlineMarker(path)?.test(text) ?? true)
    .map(([path, text]) => ({ path, text, mentions: wanted.filter((word) => text.includes(word)).length }))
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
  const known = new Set(files.map(({ path }) => path));
  const users = files.map(usedBy);
  const paths = (await sources.trees.list(tree)).filter((path) => isTestSide(path) && !known.has(path));
  return sources.read(
    tree,
    paths.filter((path) => users.some((uses) => uses(path))),
  );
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
