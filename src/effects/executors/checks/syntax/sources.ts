import type { ChangedFile, SourceFile } from '../../../../core/analysis/source/files/file.js';
import { languageOf } from '../../../../core/analysis/source/languages/table.js';
import { MAX_PARSED_CHARS } from '../../../../core/analysis/suites/unparsed.js';
import type { FileChange, Trees } from '../../../system/git/trees.js';
import { parseSource } from './parser.js';

// `vendor` may be any module's name. It is an installer's only in Go, and at the top of a PHP or Rust project.
const NOT_WRITTEN_HERE =
  /(?:^|\/)(?:(?:node_modules|\.venv|\.yarn)\/|vendor\/.*\.go$)|^vendor\/.*\.(?:php|rs)$|\.d\.[cm]?ts$/;

/** Whether the file is the project's own, in a language that we read. */
export function isOwnCode(path: string): boolean {
  return languageOf(path) !== undefined && !NOT_WRITTEN_HERE.test(path);
}

export const isReadable = (path: string): boolean => isOwnCode(path) && !path.endsWith('.min.js');

/** Parses the files of git trees. A file that two trees share is parsed once. */
export interface Sources {
  readonly trees: Trees;
  /** Stops an analysis that is under way. */
  readonly signal?: AbortSignal;
  parse(texts: ReadonlyMap<string, string>): Promise<SourceFile[]>;
  read(tree: string, paths: readonly string[]): Promise<SourceFile[]>;
  /** The files that these changes leave, each with what it was before. */
  changed(base: string, tree: string, changes: readonly FileChange[]): Promise<ChangedFile[]>;
}

/** `parsed` holds the latest versions of each path. */
export function openSources(trees: Trees, parsed = new Map<string, SourceFile[]>()): Sources {
  async function parse(texts: ReadonlyMap<string, string>): Promise<SourceFile[]> {
    const files: SourceFile[] = [];
    for (const [path, text] of texts) {
      if (text.length > MAX_PARSED_CHARS) continue;
      const known = parsed.get(path) ?? [];
      const file = known.find((version) => version.text === text) ?? (await parseSource(path, text));
      if (!file) continue;
      // A change has two versions of a file.
      parsed.set(path, [...new Set([file, ...known])].slice(0, 2));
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

  return { trees, parse, read, changed };
}
