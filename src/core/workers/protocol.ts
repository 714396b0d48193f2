import * as z from 'zod';
import { AgentOutcome, Work } from '../agents/outcome.js';
import { CheckRun } from '../checks/events.js';
import { Listeners } from '../checks/sharing.js';
import { ObjectId, Usage } from '../primitives.js';
import { Claim } from '../requests/claim.js';
import { Halt, RunId } from '../runs/events.js';
import type { RunOptions } from '../scope/scope.js';

/** Where a run finds its workers. */
export type Fleet = NonNullable<RunOptions['temporal']>;

// Temporal carries a ticket to a worker and a receipt back. Both are a few names and hashes: all that has content
// travels through the git remote, in a parcel.

/** One claim of one effect, which is one workflow. */
export const Errand = Claim.extend({ runId: RunId });
export type Errand = z.infer<typeof Errand>;

/** The commits that make up a parcel. `papers` holds its message and blobs, and `code` leads to the project's trees. */
export const Label = z.strictObject({ papers: ObjectId, code: ObjectId.optional() });
export type Label = z.infer<typeof Label>;

export const Ticket = z.strictObject({
  /** Of alembic. The message is in its own types, so both ends must have the same. */
  version: z.string(),
  errand: Errand,
  /** Keeps the worktrees of different projects apart on a worker. */
  project: z.string().regex(/^[\w-]+$/),
  /** The project's folder in its repository. */
  prefix: z.string().refine((path) => /^(?:[^/]+\/)*$/.test(path) && !path.split('/').includes('..')),
  label: Label,
});
export type Ticket = z.infer<typeof Ticket>;

export const Heartbeat = z.object({ doing: z.string(), usage: Usage.optional() });
export type Heartbeat = z.infer<typeof Heartbeat>;

export const WorkerName = z.string().min(1).max(300);

export const Receipt = z.union([
  z.strictObject({ label: Label }),
  /** The worker could not carry the effect out, through no fault of the work. */
  z.strictObject({ worker: WorkerName, failed: Halt }),
]);
export type Receipt = z.infer<typeof Receipt>;

/** The message of a parcel that comes back. Of an agent's work it names only the tree: the rest is worked out again. */
export const Reply = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('agent'),
    worker: WorkerName,
    outcome: AgentOutcome.omit({ work: true, saved: true }),
    tree: ObjectId.optional(),
    /** What the worker left out of that tree. */
    leaks: Work.shape.leaks,
  }),
  z.strictObject({
    kind: z.literal('checks'),
    worker: WorkerName,
    runs: z.array(CheckRun),
    listeners: Listeners.optional(),
  }),
]);
export type Reply = z.infer<typeof Reply>;
export type AgentReply = Extract<Reply, { kind: 'agent' }>;
