import type { Spend } from '../../base/spend.js';
import type { Approval } from '../../schema/events/approvals.js';
import type { Carry, Failure, Verdict } from '../../schema/events/attempts.js';
import type { Halt } from '../../schema/events/runs.js';
import type { Baseline, CheckDefinition } from '../../schema/values/check-definition.js';
import type { Counterexample } from '../../schema/values/examination.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import type { Attempt } from './attempt.js';
import type { Examination } from './examination.js';
import type { Note } from './note.js';
import type { Landing } from './state.js';

/** SKIPPED is never stored. It follows from the parents, so that resetting a parent frees its children. */
export type StoredStatus = 'PENDING' | 'RUNNING' | 'DONE' | 'FAILED' | 'PARKED';
export type TaskStatus = StoredStatus | 'SKIPPED';

export interface Reopening {
  readonly seq: number;
  readonly reason: string;
  /** The head's tree at that moment. */
  readonly tree: string;
  /** The check that failed in a fresh copy. Without one, a person asked for the rework. */
  readonly check?: CheckDefinition;
  /** What it had landed before, and the files that this changed. */
  readonly landed?: Landing;
  readonly files: readonly string[];
}

export interface Task {
  definition: TaskDefinition;
  readonly slot: number;
  /** Lower starts sooner: the longest chain goes first. */
  readonly priority: number;
  status: StoredStatus;
  /** Slots. A task that was split also waits for its subtasks. */
  parents: number[];
  children: number[];
  /** How many parents are not DONE. */
  waitingFor: number;
  /** The head's tree when the task first had nothing to wait for. */
  since?: string;
  /** The `seq` of that moment. */
  readyAt?: number;

  attempts: number;
  attempt?: Attempt;
  /** The attempt whose work waits for a person. */
  held?: Attempt;
  /** The failures that count towards the cap. */
  failures: Failure[];
  verdict?: Verdict;
  /** Why the last attempt was voided, if it was. */
  voided?: Halt;
  carry?: Carry;
  /** The files in which it was given conflicts to resolve, and its own side of the first such merge. */
  conflicted?: { readonly work: string; readonly files: string[] };
  /** What its agent said of each attempt whose work is still there. The first `landedSummaries` have landed. */
  summaries?: string[];
  landedSummaries?: number;
  /** The end of what its agent last said. */
  lastAnswer?: string;
  /** It was split, and its next attempt only checks what the subtasks made. */
  split?: boolean;
  /** The planner's call. */
  replanning?: number;
  baseline?: Baseline;
  baselineTrial?: number;
  /** The latest, which may be of earlier work. */
  examination?: Examination;
  /** Those that were confirmed. Every later attempt must pass them. */
  counterexamples?: Counterexample[];

  /** Pending while the task is PARKED; the one rejected while it is FAILED. */
  approval?: Approval;
  /** The digest of the definition that a person or the council approved. */
  cleared?: string;
  clearedAs?: Approval['kind'];
  waiver?: Approval['waives'];
  /** The earliest first. */
  notes?: Note[];

  output?: string;
  error?: string;
  durationMs?: number;
  spend: Spend;
  landed?: Landing;
  /** Why it was reopened. Cleared when it next lands. */
  reopened?: Reopening;
  /** Each time that it was reopened, the earliest first. */
  reopenings?: Reopening[];
  /** Its landing before a reset. That work is still in the head. */
  landedBefore?: Task['landed'];
  /** DONE with fewer checks than the config asks for. */
  unverified?: 'imported' | 'no-verify' | 'no-formal';
}
