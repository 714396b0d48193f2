import type { AgentOutcome } from '../../agents/outcome.js';
import type { Decision } from '../../decision.js';
import type { AgentRequest } from '../../requests/events.js';
import { askJudge, seatOf } from '../judges.js';
import { type Board, DEFAULT_BOARD } from './board.js';
import type { Summons } from './events.js';
import { memberPrompt } from './prompt.js';
import { type Sitting, sittingNamed } from './state.js';
import { ballotFor, tally, voteOf } from './tally.js';

export function openSitting(decision: Decision, summons: Omit<Summons, 'board' | 'rev'> & { board?: Board }): void {
  const { head, scope } = decision.state;
  const board = summons.board ?? scope.settings.board ?? DEFAULT_BOARD;
  decision.emit('council.convened', { ...summons, board, rev: head });
  askPhase(decision, sittingNamed(decision.state, summons.sitting));
}

/** The earliest phase that has a member who has yet to vote. */
function phaseOf({ board, votes }: Sitting): number | undefined {
  const waiting = board.members.filter(({ id }) => !votes.some(({ member }) => member === id));
  return waiting.length > 0 ? Math.min(...waiting.map(({ phase }) => phase)) : undefined;
}

function askPhase(decision: Decision, sitting: Sitting): void {
  const phase = phaseOf(sitting);
  for (const [sample, member] of sitting.board.members.entries()) {
    if (member.phase !== phase) continue;
    askJudge(decision, {
      role: 'council',
      subject: sitting.sitting,
      seat: member.id,
      rev: sitting.rev,
      sample,
      prompt: memberPrompt(decision.state, sitting, member),
      answer: ballotFor(sitting.board),
    });
  }
}

/** Returns the sitting, if this was its last vote. */
export function hearMember(decision: Decision, request: AgentRequest, outcome: AgentOutcome): Sitting | undefined {
  const { subject: name, seat } = seatOf(request);
  const before = sittingNamed(decision.state, name);
  decision.emit('council.voted', { sitting: name, vote: voteOf(before.board, seat, outcome) });

  const sitting = sittingNamed(decision.state, name);
  const phase = phaseOf(sitting);
  if (phase !== undefined) {
    if (phase !== phaseOf(before)) askPhase(decision, sitting);
    return undefined;
  }
  decision.emit('council.decided', { sitting: name, tally: tally(sitting.board, sitting.votes) });
  return sittingNamed(decision.state, name);
}
