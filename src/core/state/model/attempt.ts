import type { Rev } from '../../base/primitives.js';
import { invariant } from '../../base/refusal.js';
import type { Failure } from '../../schema/events/attempts.js';
import type { Session, Work } from '../../schema/values/agent-outcome.js';
import type { Overrides } from '../../schema/values/scope.js';
import type { StoredStatus } from './task.js';

export interface Candidate {
  /** The builder's call, while it is under way. */
  call?: number;
  submission?: Submission;
  /** The trial that compares it with the other candidates. A sole candidate has none. */
  trial?: number;
}

export interface Submission {
  work?: Work;
  readonly output: string;
  readonly ending?: string;
  readonly dispute?: string;
  readonly failure?: Failure;
  readonly session?: Session;
  readonly prerank?: number;
}

/**
 * The phase of an attempt. From `queued` on it is in the landing queue: `onto` is the head or the entry ahead of it,
 * and `subject` is what would land. It goes back to `merging` or `checking` whenever `onto` changes.
 */
export type Phase =
  /** Its candidates are being built, or compared. */
  | { readonly is: 'building' }
  /** The winner's changes are being applied to the user's checkout. */
  | { readonly is: 'promoting'; readonly effect: number }
  | { readonly is: 'queued' }
  | { readonly is: 'merging'; readonly onto: Rev; readonly effect: number }
  | { readonly is: 'conflicted'; readonly onto: Rev; readonly conflicts: string[]; readonly marked?: Rev }
  | { readonly is: 'checking'; readonly onto: Rev; readonly subject: Rev; trial?: number }
  | { readonly is: 'landing'; readonly subject: Rev; readonly trial: number; readonly effect: number };

export interface Attempt {
  readonly number: number;
  /** The `seq` of its `attempt.started`. */
  readonly seq: number;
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
  phase: Phase;
  /** The documents in which its latest merge kept the entries of both sides. */
  combined?: string[];
  /** The trial of its work as it was handed in, once the merge has failed. */
  unmergedTrial?: number;
}

/** The candidate that goes on to land: the winner, or the only one. */
export function chosen(attempt: Attempt): Submission | undefined {
  return attempt.candidates[(attempt.winner ?? 1) - 1]?.submission;
}

/** What was submitted. A task that only has to be checked submits its base. */
export function workOf(attempt: Attempt): Rev {
  return chosen(attempt)?.work?.rev ?? attempt.base;
}

export function isQueued({ phase }: Attempt): boolean {
  return phase.is !== 'building' && phase.is !== 'promoting';
}

export const isLanding = (attempt: Attempt | undefined): boolean => attempt?.phase.is === 'landing';

/** The trial of what it would land. */
export function landingTrialOf({ phase }: Attempt): number | undefined {
  return 'trial' in phase ? phase.trial : undefined;
}

/** The effect that its phase waits for, if any. */
export function effectOfPhase(attempt: Attempt): number | undefined {
  return 'effect' in attempt.phase ? attempt.phase.effect : landingTrialOf(attempt);
}

/** For an event that can come in one phase only. */
export function phaseOf<Is extends Phase['is']>({ phase }: Attempt, is: Is): Extract<Phase, { is: Is }> {
  return invariant(phase.is === is ? (phase as Extract<Phase, { is: Is }>) : undefined, `the attempt is ${is}`);
}
