/** With SHA-1, and with SHA-256. */
export const EMPTY_TREES = [
  '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
];

export interface FileChange {
  readonly status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** The path in the newer tree, or the deleted one. */
  readonly path: string;
  /** The path in the older tree. It differs only after a rename. */
  readonly oldPath: string;
  /** Line numbers in the newer file. */
  readonly addedLines: readonly number[];
  /** Line numbers in the older file. */
  readonly removedLines: readonly number[];
}

/** Reads git trees without a checkout. Paths are relative to the project, which may be a folder of the repository. */
export interface Trees {
  list(tree: string): Promise<string[]>;
  /** As UTF-8 text; `undefined` if there is no such file. */
  read(tree: string, path: string): Promise<string | undefined>;
  /** Reads many files with one git command. */
  readMany(tree: string, paths: readonly string[]): Promise<Map<string, string>>;
  changes(older: string, newer: string): Promise<FileChange[]>;
  /** A unified diff. */
  patch(older: string, newer: string): Promise<string>;
  /** A new tree: `tree` with these paths as they are in `from`, and without those that `from` lacks. */
  graft(tree: string, from: string, paths: readonly string[]): Promise<string>;
  /** A new tree: `tree` with these files written. */
  write(tree: string, files: ReadonlyMap<string, string | Uint8Array>): Promise<string>;
}
