import * as z from 'zod';
import { Count, Rev } from '../../base/primitives.js';
import { Board } from '../values/board.js';

const sitting = z.string();

export const CouncilDecision = z.enum(['GO', 'PIVOT', 'NO_GO']);
export type CouncilDecision = z.infer<typeof CouncilDecision>;

export const CouncilRequest = z.strictObject({
  sitting,
  question: z.string(),
  board: Board,
  /** The tree that the members read. */
  rev: Rev,
  /** For a T3 task: the approval that the council may give. */
  referral: z.strictObject({ task: z.string(), digest: z.string() }).optional(),
});
export type CouncilRequest = z.infer<typeof CouncilRequest>;

const member = z.string();

export const Vote = z.union([
  z.strictObject({ member, scores: z.record(z.string(), z.number()), score: z.number(), rationale: z.string() }),
  /** Recorded, and not counted. */
  z.strictObject({ member, problem: z.string() }),
]);
export type Vote = z.infer<typeof Vote>;

export const Tally = z.strictObject({
  decision: CouncilDecision,
  /** From 0 to 10. Absent without a quorum. */
  score: z.number().optional(),
  validVotes: Count,
  reason: z.string(),
});
export type Tally = z.infer<typeof Tally>;

export const councilEvents = {
  'council.convened': CouncilRequest,
  'council.voted': z.strictObject({ sitting, vote: Vote }),
  'council.decided': z.strictObject({ sitting, tally: Tally }),
};
