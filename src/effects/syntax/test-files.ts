import type { SourceFile } from '../../core/source/file.js';
import { languageOf } from '../../core/source/languages/table.js';
import { usedBy } from '../../core/source/tests/scope.js';
import { roleOf } from '../../core/suites/paths.js';
import type { Trees } from '../git/trees.js';
import { isReadable, type Sources } from './sources.js';

/** Bounds the time that one search spends parsing. */
const MAX_PARSED_CHARS = 300_000;

/** The files with tests that mention these words, those that mention most coming first. */
export async function testFilesMentioning(
  trees: Trees,
  sources: Sources,
  tree: string,
  words: readonly string[],
  except: readonly string[] = [],
): Promise<SourceFile[]> {
  const markerOf = (path: string): RegExp | undefined => languageOf(path)?.language.inlineTests?.marker;
  const paths = (await trees.list(tree)).filter(
    (path) => isReadable(path) && !except.includes(path) && (roleOf(path) === 'test' || markerOf(path)),
  );
  const wanted = [...new Set(words)].filter((word) => word !== '');
  const ranked = [...(await trees.readMany(tree, paths))]
    .filter(([path, text]) => roleOf(path) === 'test' || markerOf(path)?.test(text))
    .map(([path, text]) => ({ path, text, mentions: wanted.filter((word) => text.includes(word)).length }))
    .filter(({ mentions }) => mentions > 0)
    .sort((a, b) => b.mentions - a.mentions || a.text.length - b.text.length);
  const chosen = new Map<string, string>();
  let room = MAX_PARSED_CHARS;
  for (const { path, text } of ranked) {
    if (chosen.size > 0 && text.length > room) continue;
    chosen.set(path, text);
    room -= text.length;
  }
  return sources.parse(chosen);
}

/** The other files of the tests from which these ones take helpers and tables. */
export async function helpersOf(
  trees: Trees,
  sources: Sources,
  tree: string,
  files: readonly SourceFile[],
): Promise<SourceFile[]> {
  if (files.length === 0) return [];
  const known = new Set(files.map((file) => file.path));
  const isHelper = (path: string): boolean =>
    ['test', 'harness', 'fixture'].includes(roleOf(path)) && isReadable(path) && !known.has(path);
  const users = files.map(usedBy);
  const paths = (await trees.list(tree)).filter((path) => isHelper(path) && users.some((sees) => sees(path)));
  return sources.read(tree, paths);
}
