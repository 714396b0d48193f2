import type { SuiteReport } from '../../../../core/analysis/suites/report.js';
import type { BlobId } from '../../../../core/base/primitives.js';
import type { CheckKind, CheckOf, CheckTerms } from '../../../../core/schema/values/check-definition.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import type { Blobs } from '../../../store/journal/blobs.js';
import type { GitView } from '../../../store/workspaces/git-view.js';
import type { Workspace } from '../../../store/workspaces/pool.js';
import type { Trees } from '../../../system/git/trees.js';
import type { Processes } from '../../../system/process/processes.js';
import type { Sources } from '../syntax/sources.js';

/** What the checks of one tree share. They run one after another, in the order of their trial. */
export interface CheckContext extends CheckTerms {
  /** The tree that is being checked. */
  readonly tree: string;
  /** The project's folder in a worktree that holds the subject, set up and built. */
  readonly dir: string;
  /** The project's folder in the user's checkout, if the subject was taken from there. No gate runs in it. */
  readonly checkout?: string;
  /** The work has already failed twice, so a gate that fails is not tried again. */
  readonly hasFailed?: boolean;
  /** The subject's files that now differ in `dir`. */
  changedFiles(): Promise<string[]>;
  /** The changed files that are known to differ after every run of the gates, such as logs. */
  readonly outputs: Set<string>;
  readonly isSetupGuessed: Workspace['isSetupGuessed'];
  /** Leaves `dir` set up, but not built. If its set-up was stale, what ran there before says nothing of the work. */
  readonly reset: Workspace['reset'];
  readonly git: GitView;
  /** Adds to a gate's failure the ignored files that it may have needed. */
  withLeftOut(result: CheckResult): Promise<CheckResult>;
  readonly trees: Trees;
  readonly sources: Sources;
  /** Runs `use` in a scratch copy of the project that holds `tree`. It is set up, but not built. */
  withTree<T>(tree: string, use: (dir: string, scratch: Scratch) => Promise<T>): Promise<T>;
  /** Without secrets, confined if the config asks, and preferring the project's own tools (its venv, for one). */
  readonly processes: Processes;
  readonly blobs: Blobs;
  /** Per-test reports by tree. It begins with what the journal knows of the bases; what is added is journalled. */
  readonly suites: Map<string, BlobId>;
  /** The base's tests on the subject's source, if they began to run with the test gate. */
  readonly beside?: { readonly tree: string; readonly report: Promise<SuiteReport | undefined> };
  /** The `TMPDIR` of its programs. */
  readonly programTemp: string;
  /** Removed with the effect. */
  readonly tempDir: string;
}

/** What can be done with a scratch copy besides running programs in it. */
export interface Scratch {
  changedFiles(): Promise<string[]>;
  reset(): Promise<unknown>;
}

export type Check<K extends CheckKind> = (check: CheckOf<K>, context: CheckContext) => Promise<CheckResult>;
