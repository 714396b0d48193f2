import type { Rev } from '../../base/primitives.js';
import type { Failure } from '../../schema/events/attempts.js';
import type { Session, Work } from '../../schema/values/agent-outcome.js';
import type { Overrides } from '../../schema/values/scope.js';
import type { StoredStatus } from './task.js';

export interface Candidate {
  /** The builder's call, while it is under way. */
  call?: number;
  submission?: Submission;
  /** Its trial against its rivals. A sole candidate has none. */
  trial?: number;
}

export interface Submission {
  work?: Work;
  readonly output: string;
  readonly failure?: Failure;
  readonly session?: Session;
  readonly prerank?: number;
}

/** An entry's place in the landing queue. */
export interface Placement {
  readonly onto: Rev;
  /** The merge, while it is under way. */
  merge?: number;
  conflicts?: string[];
  /** What would land. */
  subject?: Rev;
  trial?: number;
}

export interface Attempt {
  readonly number: number;
  readonly base: Rev;
  readonly from?: Rev;
  readonly overrides: Overrides;
  readonly rules: string[];
  /** What to go back to if the attempt is voided. */
  readonly statusBefore: StoredStatus;
  readonly candidates: Candidate[];
  /** The held attempt whose work this one checks again, now that a person has approved it. */
  resumes?: Attempt;
  /** From 1. */
  winner?: number;
  promotion?: number;
  queued?: boolean;
  placement?: Placement;
  landing?: number;
}

/** The candidate that goes on to land: the winner, or the only one. */
export function chosen(attempt: Attempt): Submission | undefined {
  return attempt.candidates[(attempt.winner ?? 1) - 1]?.submission;
}
