/** What a run tells the script that every Node process under its command loads. */
export interface Settings {
  /** For reports. */
  readonly folder: string;
  /** What we added to NODE_OPTIONS. */
  readonly options: readonly string[];
  /** Our reporter for `node --test`, if it could not be given in NODE_OPTIONS. */
  readonly reporter?: string;
  /** The test files that matter, if not all do. */
  readonly selected?: readonly string[];
  /** The one test file to run, and the tree's own files that could be taken for its compiled copy. */
  readonly focus?: { readonly file: string; readonly namesakes: readonly string[] };
}
