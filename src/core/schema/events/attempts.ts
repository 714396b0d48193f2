import * as z from 'zod';
import { LIMITS } from '../../base/limits.js';
import { BlobId, Count, Rev } from '../../base/primitives.js';
import { Session, Work } from '../values/agent-outcome.js';
import { CheckResult, Finding } from '../values/check-result.js';
import { Overrides } from '../values/scope.js';
import { Halt } from './runs.js';

const ofAttempt = { task: z.string(), attempt: z.int().min(1) };
/** Far above any real use. A reducer makes a list this long, and a journal may be untrusted. */
const candidate = z.int().min(1).max(LIMITS.candidates);

export const Failure = z.strictObject({
  /** The kind of the check that failed, or `agent`, `blocked`, `no-change`, `conflict`, `examiner` or `best-of-n`. */
  check: z.string(),
  summary: z.string(),
  output: z.string().optional(),
  findings: z.array(Finding).optional(),
  log: BlobId.optional(),
  exitCode: z.int().optional(),
  cause: CheckResult.shape.cause,
  /** Equal for failures that differ only in noise, such as times and paths. */
  signature: z.string(),
});
export type Failure = z.infer<typeof Failure>;

export const LoopAction = z.enum(['DONE', 'CONTINUE', 'FRESH_START', 'REPLAN', 'ESCALATE']);
export type LoopAction = z.infer<typeof LoopAction>;

/** What the next attempt takes over from this one. */
export const Carry = z.strictObject({
  /** The work to continue from, and the landed commit under it. */
  work: z.strictObject({ base: Rev, rev: Rev }).optional(),
  /** The task has lost a race, so nothing lands while its next attempt is under way. */
  lostRace: z.literal(true).optional(),
  /** The files of `work` that hold conflicts. */
  conflicts: z.array(z.string()).optional(),
  /** In format 1: work that has to be done again on a new base, to show to the agent. */
  patch: BlobId.optional(),
  session: Session.optional(),
});
export type Carry = z.infer<typeof Carry>;

export const Verdict = z.strictObject({
  ...ofAttempt,
  action: LoopAction,
  reason: z.string(),
  saturated: z.boolean(),
  /** The `checks.requested` event whose results it rests on. */
  trial: Count.optional(),
  failure: Failure.optional(),
  /** Whether the failure uses one of the task's attempts. */
  counted: z.boolean().optional(),
  /** Whether the engine starts the next attempt by itself. */
  retry: z.boolean().optional(),
  carry: Carry.optional(),
  notes: z.array(z.string()).optional(),
});
export type Verdict = z.infer<typeof Verdict>;

const AttemptStart = z.strictObject({
  ...ofAttempt,
  base: Rev,
  /** For best-of-N in the user's checkout: the snapshot from which the candidates began. */
  from: Rev.optional(),
  candidates: candidate,
  overrides: Overrides,
  /** The files of the scope that the attempt may not change. */
  rules: z.array(z.string()),
});

export const attemptEvents = {
  'attempt.started': AttemptStart,
  'work.submitted': z.strictObject({
    ...ofAttempt,
    candidate,
    /** Absent when the task only has to be checked, and when the agent failed before it left any. */
    work: Work.optional(),
    output: z.string(),
    /** The end of the answer, if `output` had no room for it. */
    ending: z.string().optional(),
    /** The builder's reason for disputing the examiner's objections. */
    dispute: z.string().optional(),
    /** Set when the work cannot be checked at all. */
    failure: Failure.optional(),
    session: Session.optional(),
    prerank: z.number().optional(),
    /** As reported by an agent in an editor. */
    tokens: Count.optional(),
    durationMs: Count.optional(),
  }),
  'winner.selected': z.strictObject({ ...ofAttempt, candidate, reason: z.string() }),
  /** In `execute`, the winner's changes to `from` are applied to the user's checkout. */
  'promotion.requested': z.strictObject({ ...ofAttempt, from: Rev, winner: Rev }),
  'promotion.finished': z.strictObject({ ...ofAttempt, effect: Count, work: Work }),
  'verdict.reached': Verdict,
  /** The attempt is discarded, and does not count. */
  'attempt.voided': z.strictObject({ ...ofAttempt, why: Halt }),
};
