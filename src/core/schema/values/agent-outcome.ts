import * as z from 'zod';
import { BlobId, Count, FrozenFile, Json, ObjectId, Rev, Usage } from '../../base/primitives.js';

/** A conversation that a later call may resume. */
export const Session = z.strictObject({
  id: z.string(),
  /** The fallback whose conversation it is, if it is not that of the agent that was asked for. */
  standIn: z.string().optional(),
  /** Some programs keep conversations per folder. */
  workspace: z.string().optional(),
  /** The program's own running totals, so that a resumed call is not counted twice. */
  totals: z.record(z.string(), z.number()).optional(),
});
export type Session = z.infer<typeof Session>;

export const AgentFailure = z.strictObject({
  kind: z.enum([
    // Faults of the environment, which use no attempt. These two stop the run:
    'credentials',
    'unavailable',
    // This one waits: a rate limit, a usage limit or an overloaded service.
    'limit',
    // This one goes on when there is budget for it.
    'budget',
    // The agent's own:
    'denied',
    'timeout',
    'idle',
    'crashed',
    'invalid-answer',
    'wrote-files',
  ]),
  message: z.string(),
  hint: z.string().optional(),
  /** When a limit resets, in milliseconds since 1970. */
  resetsAt: Count.optional(),
});
export type AgentFailure = z.infer<typeof AgentFailure>;

/** A file whose changes were left out of the work, and the name of the secret in it. */
export const Leak = z.strictObject({ file: z.string(), name: z.string() });
export type Leak = z.infer<typeof Leak>;

export const LargeFile = z.strictObject({ file: z.string(), bytes: Count });
export type LargeFile = z.infer<typeof LargeFile>;

/** What a pull brought into the checkout during a run: the difference between the run's base and a commit on it. */
export const Pulled = z.strictObject({ from: ObjectId, to: Rev });
export type Pulled = z.infer<typeof Pulled>;

/** A snapshot of a workspace, and how it differs from its base. */
export const Work = z.strictObject({
  rev: Rev,
  patch: BlobId,
  files: z.array(z.string()),
  lines: Count,
  leaks: z.array(Leak).optional(),
  large: z.array(LargeFile).optional(),
  pulled: Pulled.optional(),
  /** The base with what a pull has brought since. The patch and the files are measured from it. */
  against: Rev.optional(),
});
export type Work = z.infer<typeof Work>;

export const AgentOutcome = z.strictObject({
  prompt: BlobId,
  answer: BlobId,
  /** The whole answer if it is short, else its start and its end. */
  excerpt: z.string(),
  /** The validated answer, when the request had a schema. */
  value: Json.optional(),
  log: BlobId.optional(),
  /** What a builder left behind, even if it failed. */
  work: Work.optional(),
  /** The new test files that an examiner's answer names, each with the name that it gave. */
  tests: z.array(z.strictObject({ named: z.string(), file: FrozenFile })).optional(),
  /** A rough score of the work before anything is run. It only orders the candidates for checking. */
  prerank: z.number().optional(),
  session: Session.optional(),
  usage: Usage,
  cacheKey: z.string(),
  /** Set on a cache hit: what the original call cost. */
  saved: Usage.optional(),
  failure: AgentFailure.optional(),
  durationMs: Count,
});
export type AgentOutcome = z.infer<typeof AgentOutcome>;
