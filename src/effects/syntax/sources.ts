import type { ChangedFile, SourceFile } from '../../core/source/file.js';
import { languageOf } from '../../core/source/languages/table.js';
import type { FileChange, Trees } from '../git/trees.js';
import { createParser } from './parser.js';

const NOT_WRITTEN_HERE = /(?:^|\/)(?:node_modules|vendor|third_party|\.venv|\.yarn)\/|\.min\.js$|\.d\.[cm]?ts$/;

/** Whether the file is the project's own, in a language that we read. */
export function isReadable(path: string): boolean {
  return languageOf(path) !== undefined && !NOT_WRITTEN_HERE.test(path);
}

/** Parses the files of git trees. A file that two trees share is parsed once. */
export interface Sources {
  paths(tree: string): Promise<string[]>;
  texts: Trees['readMany'];
  parse(texts: ReadonlyMap<string, string>): Promise<SourceFile[]>;
  read(tree: string, paths: readonly string[]): Promise<SourceFile[]>;
  /** The files that these changes leave, each with what it was before. */
  changed(base: string, tree: string, changes: readonly FileChange[]): Promise<ChangedFile[]>;
}

export function openSources(trees: Trees): Sources {
  const parseText = createParser();
  const parsed = new Map<string, SourceFile>();
  const listings = new Map<string, Promise<string[]>>();

  function paths(tree: string): Promise<string[]> {
    const listing = listings.get(tree) ?? trees.list(tree);
    listings.set(tree, listing);
    return listing;
  }

  async function parse(texts: ReadonlyMap<string, string>): Promise<SourceFile[]> {
    const files: SourceFile[] = [];
    for (const [path, text] of texts) {
      const known = parsed.get(path);
      const file = known?.text === text ? known : await parseText(path, text);
      if (!file) continue;
      parsed.set(path, file);
      files.push(file);
    }
    return files;
  }

  async function read(tree: string, wanted: readonly string[]): Promise<SourceFile[]> {
    return parse(await trees.readMany(tree, wanted.filter(isReadable)));
  }

  async function changed(base: string, tree: string, changes: readonly FileChange[]): Promise<ChangedFile[]> {
    const kept = new Map(changes.filter(({ status }) => status !== 'deleted').map((change) => [change.path, change]));
    const oldPaths = [...kept.values()].filter(({ status }) => status !== 'added').map(({ oldPath }) => oldPath);
    const older = new Map((await read(base, oldPaths)).map((file) => [file.path, file]));
    return (await read(tree, [...kept.keys()])).map((file) => {
      const change = kept.get(file.path);
      return { ...file, addedLines: new Set(change?.addedLines), before: change && older.get(change.oldPath) };
    });
  }

  return { paths, texts: (tree, wanted) => trees.readMany(tree, wanted), parse, read, changed };
}
