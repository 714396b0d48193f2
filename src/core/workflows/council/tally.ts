import * as z from 'zod';
import { head, plural } from '../../base/text.js';
import type { Tally, Vote } from '../../schema/events/council.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import { type Board, QUORUM } from '../../schema/values/board.js';
import { readAnswer } from '../judges/judges.js';

export const GO_SCORE = 7;
export const PIVOT_SCORE = 5;
const RATIONALE_CHARS = 2000;

/** What a member answers. */
export function ballotFor({ axes }: Board): z.ZodType<{ scores: Record<string, number>; rationale?: string }> {
  const scores = Object.fromEntries(axes.map(({ name }) => [name, z.number().min(0).max(10)]));
  return z.object({ scores: z.object(scores), rationale: z.string().optional() });
}

/** Rounded, so that five scores of 7 average exactly 7. */
function weightedMean(terms: readonly { value: number; weight: number }[]): number {
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  const mean = terms.reduce((sum, { value, weight }) => sum + value * (weight / total), 0);
  return Math.round(mean * 1e9) / 1e9;
}

/** Rounded down, so that a score just short of a threshold is never shown as reaching it. */
export function showScore(score: number): string {
  return String(Math.floor(score * 100 + 1e-6) / 100);
}

export function voteOf(board: Board, member: string, outcome: AgentOutcome): Vote {
  const answer = readAnswer(outcome, ballotFor(board));
  if ('problem' in answer) return { member, ...answer };
  const { scores, rationale = '' } = answer.value;
  const score = weightedMean(board.axes.map(({ name, weight }) => ({ value: scores[name] ?? 0, weight })));
  return { member, scores, score, rationale: head(rationale.trim(), RATIONALE_CHARS) };
}

/** The members' scores decide, never their words. Without a quorum the council fails closed. */
export function tally(board: Board, votes: readonly Vote[]): Tally {
  const counted = board.members.flatMap(({ id, weight }) => {
    const vote = votes.find(({ member }) => member === id);
    return vote && 'score' in vote ? [{ value: vote.score, weight }] : [];
  });
  const validVotes = counted.length;
  if (validVotes < QUORUM) {
    const [problem] = votes.flatMap((vote) => ('problem' in vote ? [`; ${vote.member}: ${vote.problem}`] : []));
    const reason = `${plural(validVotes, 'valid vote')}, where ${QUORUM} are needed${problem ?? ''}`;
    return { decision: 'NO_GO', validVotes, reason };
  }
  const score = weightedMean(counted);
  const decision = score >= GO_SCORE ? 'GO' : score >= PIVOT_SCORE ? 'PIVOT' : 'NO_GO';
  const reason = `${validVotes} votes score ${showScore(score)} of 10, where ${GO_SCORE} is GO and ${PIVOT_SCORE} is PIVOT`;
  return { decision, score, validVotes, reason };
}

export function describeTally({ decision, reason }: Tally): string {
  return `${decision}: ${reason}`;
}
