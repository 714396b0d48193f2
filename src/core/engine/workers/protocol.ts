import * as z from 'zod';
import { ObjectId, Usage } from '../../base/primitives.js';
import { CheckRun } from '../../schema/events/checks.js';
import { Halt, RunId } from '../../schema/events/runs.js';
import { AgentOutcome, Work } from '../../schema/values/agent-outcome.js';
import { Claim } from '../../schema/values/claim.js';
import type { RunOptions } from '../../schema/values/scope.js';
import { Listeners } from '../../schema/values/sharing.js';

/** Where a run finds its workers. */
export type WorkerSettings = NonNullable<RunOptions['temporal']>;

// Temporal carries only names and hashes: an activity's input to a worker, and its result back. All content is
// transferred through the git remote.

/** One claim of one effect, which is one workflow. */
export const RemoteClaim = Claim.extend({ runId: RunId });
export type RemoteClaim = z.infer<typeof RemoteClaim>;

/** The commits of one transfer. `papers` holds its message and blobs, and `code` leads to the project's trees. */
export const TransferManifest = z.strictObject({ papers: ObjectId, code: ObjectId.optional() });
export type TransferManifest = z.infer<typeof TransferManifest>;

export const ActivityInput = z.strictObject({
  /** The version of alembic. The message uses internal types, so both ends must have the same version. */
  version: z.string(),
  remoteClaim: RemoteClaim,
  /** Keeps the worktrees of different projects apart on a worker. */
  project: z.string().regex(/^[\w-]+$/),
  /** The project's folder in its repository. */
  prefix: z.string().refine((path) => /^(?:[^/]+\/)*$/.test(path) && !path.split('/').includes('..')),
  label: TransferManifest,
});
export type ActivityInput = z.infer<typeof ActivityInput>;

export const Heartbeat = z.object({ doing: z.string(), usage: Usage.optional() });
export type Heartbeat = z.infer<typeof Heartbeat>;

export const WorkerName = z.string().min(1).max(300);

export const ActivityResult = z.union([
  z.strictObject({ label: TransferManifest }),
  /** The worker could not carry the effect out, through no fault of the work. */
  z.strictObject({ worker: WorkerName, failed: Halt }),
]);
export type ActivityResult = z.infer<typeof ActivityResult>;

/**
 * The message that a worker sends back. For an agent's work it gives only the tree, and the coordinator computes the
 * rest.
 */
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
