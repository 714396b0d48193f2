import type * as z from 'zod';
import { type Dict, emptyDict } from '../../base/dict.js';
import type { BlobId, Rev } from '../../base/primitives.js';
import type { Stamp } from '../../base/schema-table.js';
import { NO_SPEND, type Spend } from '../../base/spend.js';
import { emptyTrie, type Trie } from '../../base/trie.js';
import type { Approval, Ruling } from '../../schema/events/approvals.js';
import type { Halt, RunStart } from '../../schema/events/runs.js';
import type { Budget } from '../../schema/values/settings.js';
import type { Sharing } from '../../schema/values/sharing.js';
import type { PendingEffect } from './effect.js';
import type { Examination } from './examination.js';
import { type ForgeState, initialForgeState } from './forge.js';
import type { Note } from './note.js';
import { initialPlanState, type PlanState } from './plan.js';
import type { SyncState } from './sync.js';
import type { StoredStatus, Task } from './task.js';
import type { Evidence, Trial } from './trial.js';
import { initialWorkflowState, type WorkflowState } from './workflows.js';

/** A question to a person about the run as a whole. */
export interface RunApproval {
  approval: Approval;
  /** Absent while it waits for a person. */
  ruling?: Ruling & { granted: boolean };
}

export type ApprovalRecord = { seq: number; at: string } & (
  | ({ type: 'requested' } & Approval)
  | ({ type: 'proposed' | 'granted' | 'rejected' } & Ruling)
);

/** One time that a task became DONE. It outlasts a reset or a reopening of the task. */
export interface Landing {
  readonly task: string;
  readonly rev: Rev;
  readonly base: Rev;
  readonly trial: number;
  readonly seq: number;
  /** Of the work that landed, if it was examined. */
  readonly examination?: Examination;
}

/** Everything that the journal says so far. It is plain data, and none of it is ever stored. */
export interface State extends z.infer<typeof RunStart> {
  /** The last line folded. */
  last: { v: number; seq: number; hash: string; at: string };
  /** The format of the first line, for rules that hold only in runs begun since some format. */
  format: number;
  startedAt: string;
  parent?: { id: string; seq: number };
  /** The last landed commit. */
  head: Rev;
  /** By `seq`. */
  landings: Trie<Landing>;
  lastLanding?: Landing;
  outcome?: { status: 'DONE' | 'FAILED' | 'CANCELLED'; reason: string };
  halt?: Halt;
  /** The `seq` of the last resume and of the last amendment. Trials from before may be out of date. */
  resumedAt: number;
  amendedAt: number;

  /** By slot, which is the order of declaration. */
  tasks: Trie<Task>;
  slots: Dict<number>;
  nextSlot: number;
  counts: Record<StoredStatus, number>;
  /** The slots of PENDING tasks whose parents are DONE, by priority. */
  ready: Trie<number>;
  /** The slots of unfinished tasks that name their tests. */
  testOwners: Trie<number>;
  /** The slots of tasks with an attempt under way. */
  active: number[];
  /** The slots of tasks waiting to land, first in line first. */
  queue: number[];
  failuresSinceLanding: number;
  sync: SyncState;

  /** Requested and not yet settled, by id. Agent calls are apart because only the first few may start. */
  agentEffects: Trie<PendingEffect>;
  otherEffects: Trie<PendingEffect>;
  trials: Trie<Trial>;
  /** The latest trial of each name, for those that belong to the run. */
  runTrials: Dict<number>;
  evidence: Dict<Evidence>;
  suites: Dict<BlobId>;
  sharing?: Sharing;
  /** A person has let through, for the whole run, what fails on the base too. */
  knownFailuresApproved?: boolean;

  /** Those about the whole run. */
  notes: Note[];
  /** By the gate that asks. */
  approvals: Record<string, RunApproval>;
  /** Every request, proposal and ruling, by `seq`. */
  approvalLog: Trie<ApprovalRecord>;
  /** Caps given on the command line, which win over the config's. */
  budgetOverride?: Budget;
  /** By agent: when its latest limit resets. */
  limits: Dict<number>;
  spend: Spend;
  /** What cache hits would have cost. */
  saved: Spend;
  plan: PlanState;
  workflows: WorkflowState;
  forge: ForgeState;
}

export function initialState(start: z.infer<typeof RunStart>, stamp: Stamp): State {
  return {
    last: { v: stamp.v, seq: stamp.seq, hash: stamp.hash, at: stamp.at },
    format: stamp.v,
    startedAt: stamp.at,
    head: start.base,
    landings: emptyTrie(),
    resumedAt: 0,
    amendedAt: 0,
    tasks: emptyTrie(),
    slots: emptyDict(),
    nextSlot: 0,
    counts: { PENDING: 0, RUNNING: 0, DONE: 0, FAILED: 0, PARKED: 0 },
    ready: emptyTrie(),
    testOwners: emptyTrie(),
    active: [],
    queue: [],
    failuresSinceLanding: 0,
    sync: { requestedAt: 0, merges: [] },
    agentEffects: emptyTrie(),
    otherEffects: emptyTrie(),
    trials: emptyTrie(),
    runTrials: emptyDict(),
    evidence: emptyDict(),
    suites: emptyDict(),
    notes: [],
    approvals: {},
    approvalLog: emptyTrie(),
    limits: emptyDict(),
    spend: NO_SPEND,
    saved: NO_SPEND,
    plan: initialPlanState(),
    workflows: initialWorkflowState(),
    forge: initialForgeState(),
    // With the spread first, V8 would give every state a hidden class of its own.
    ...start,
  };
}
