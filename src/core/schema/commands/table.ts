import * as z from 'zod';
import { Count, FrozenFile, ObjectId, Rev, Usage } from '../../base/primitives.js';
import type { UnionOf } from '../../base/schema-table.js';
import { CheckRun } from '../events/checks.js';
import { forgeCommands } from '../events/forge.js';
import { MergeOutcome } from '../events/landing.js';
import { Halt, RunId, RunStart } from '../events/runs.js';
import { BaseMerge } from '../events/sync.js';
import { ImportedTask } from '../events/tasks.js';
import { AgentOutcome, Work } from '../values/agent-outcome.js';
import { Claim } from '../values/claim.js';
import { Overrides, RunOptions, Scope } from '../values/scope.js';
import { Budget } from '../values/settings.js';
import { Listeners } from '../values/sharing.js';
import { TaskDefinition } from '../values/task-definition.js';
import { planCommands } from './plans.js';
import { workflowCommands } from './workflows.js';

const task = z.string();
const tasks = z.array(TaskDefinition);
const reason = z.string().optional();
const worker = z.string().optional();

export const runCommands = {
  start: RunStart.extend({ tasks, imported: z.array(ImportedTask), budget: Budget.optional() }),
  resume: z.strictObject({ options: RunOptions, budget: Budget.optional() }),
  /** `landed` is the commit of a landing that took place but was never reported. */
  cancel: z.strictObject({ reason, landed: Rev.optional() }),
  fork: z.strictObject({ id: RunId, options: RunOptions, budget: Budget.optional() }),
  /** `tasks` is all that the DAG now holds. Those that are new join the run. */
  adopt: z.strictObject({ tasks, file: FrozenFile.optional() }),
  /** `tasks` is absent for a run whose tasks do not come from a file. */
  amend: z.strictObject({ scope: Scope, tasks: tasks.optional(), removed: z.array(task), reason }),
};

/** The commands of an agent in an editor. None marks a task DONE: it can only submit work. */
export const editorCommands = {
  take: z.strictObject({ tasks: z.array(task) }),
  submit: z.strictObject({
    task,
    /** The checkout as it is. */
    work: Work,
    /** For best-of-N: the candidates, or `agents` to have the configured agent make them from `work`. */
    rivals: z.union([z.literal('agents'), z.array(z.strictObject({ work: Work, prerank: z.number() }))]).optional(),
    output: z.string(),
    tokens: Count.optional(),
    durationMs: Count.optional(),
    overrides: Overrides,
    /** The files of the scope that have been edited since they were frozen. */
    drifted: z.array(z.string()),
  }),
  fail: z.strictObject({ task, reason: z.string() }),
  block: z.strictObject({ task, reason: z.string() }),
  reset: z.strictObject({ task }),
  baseline: z.strictObject({ task, rev: Rev }),
  /** Tries the clean check again after a fault of the environment. */
  recheck: z.strictObject({}),
};

/** `digest` is that of the approval which the person saw, in case the question has changed since. */
const Answer = z.strictObject({ subject: z.string(), reason, digest: z.string().optional() });

export const approvalCommands = {
  /** Without a subject: everything parked or rejected. */
  propose: z.strictObject({ subject: z.string().optional(), reason }),
  approve: Answer,
  reject: Answer,
};

/** How a person steers the work. */
export const steeringCommands = {
  /** Without a task: for the whole run. */
  note: z.strictObject({ task: task.optional(), text: z.string() }),
  rework: z.strictObject({ task, reason: z.string() }),
  sync: z.strictObject({ name: z.string(), commit: ObjectId }),
};

export const effectCommands = {
  /** `epoch` is one more than the claimant saw, so of two competing claims only the first succeeds. */
  claim: Claim.extend({ owner: z.string() }),
  /** All that an agent call under way has used so far. */
  reportUsage: Claim.extend({ usage: Usage, origin: z.int().min(1).optional() }),
  finishAgent: Claim.extend({ outcome: AgentOutcome, worker }),
  finishChecks: Claim.extend({ runs: z.array(CheckRun), listeners: Listeners.optional(), worker }),
  finishMerge: Claim.extend({ outcome: MergeOutcome }),
  finishSync: Claim.extend({ merge: BaseMerge.optional() }),
  finishLanding: Claim.extend({ rev: Rev }),
  finishPromotion: Claim.extend({ work: Work }),
  /** The effect could not be carried out, through no fault of the work. */
  failEffect: Claim.extend({ why: Halt }),
  /** The machine that had it is gone, and another may try. */
  loseEffect: Claim.extend({ reason: z.string() }),
};

export const COMMANDS = {
  ...runCommands,
  ...editorCommands,
  ...approvalCommands,
  ...steeringCommands,
  ...effectCommands,
  ...planCommands,
  ...workflowCommands,
  ...forgeCommands,
};

/** A command before it is given its time and its actor. */
export type CommandInput = UnionOf<typeof COMMANDS>;
export type CommandData<T extends CommandInput['type']> = z.infer<(typeof COMMANDS)[T]>;

/** `at` is in milliseconds since 1970. */
export type Command = CommandInput & { readonly at: number; readonly actor: string };
