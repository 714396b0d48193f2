import type { CheckKind, CheckOf, CheckTerms } from '../../core/checks/definition.js';
import type { CheckResult } from '../../core/checks/result.js';
import type { BlobId } from '../../core/primitives.js';
import type { Trees } from '../git/trees.js';
import type { Blobs } from '../journal/blobs.js';
import type { Processes } from '../process/processes.js';
import type { Sources } from '../syntax/sources.js';

/** What the checks of one tree share. They run one after another, in the order of the Ralph Loop. */
export interface CheckContext extends CheckTerms {
  /** The subject. */
  readonly tree: string;
  /** The project's folder holding the subject, set up and built. In `execute` it is the user's own: leave no litter. */
  readonly dir: string;
  /** `dir` is the user's checkout, with whatever git ignores there. */
  readonly inPlace: boolean;
  /** The subject's files that now differ in a worktree. In place, where the whole trial is then void, none. */
  changedFiles(): Promise<string[]>;
  /** In place, the files that git does not track and that are newer than the subject's base. In a worktree, none. */
  newUntracked(): Promise<string[]>;
  readonly trees: Trees;
  readonly sources: Sources;
  /** Runs `use` in a scratch copy of the project that holds `tree`. It is set up, but not built. */
  withTree<T>(tree: string, use: (dir: string) => Promise<T>): Promise<T>;
  /** Without secrets, confined if the config asks, and preferring the project's own tools (its venv, for one). */
  readonly processes: Processes;
  readonly blobs: Blobs;
  /** Per-test reports by tree. It begins with what the journal knows of the bases; what is added is journalled. */
  readonly suites: Map<string, BlobId>;
  /** Removed with the effect. */
  readonly tempDir: string;
}

export type Check<K extends CheckKind> = (check: CheckOf<K>, context: CheckContext) => Promise<CheckResult>;
