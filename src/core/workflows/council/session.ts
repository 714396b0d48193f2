import { digestOf } from '../../base/digest.js';
import type { Decision } from '../../lifecycle/decision.js';
import type { CouncilRequest } from '../../schema/events/council.js';
import type { AgentRequestOf } from '../../schema/events/effects.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import { type Board, BUSINESS_AXES, DEFAULT_BOARD } from '../../schema/values/board.js';
import { type CouncilSession, councilSessionNamed } from '../../state/model/council.js';
import type { State } from '../../state/model/state.js';
import { askJudge, seatOf } from '../judges/judges.js';
import { memberPrompt } from './prompt.js';
import { ballotFor, tally, voteOf } from './tally.js';

/** A run that began in format 1 keeps the axes that were the default then. */
function boardFor({ scope, format }: State, given: Board | undefined): Board {
  const board = given ?? scope.settings.board ?? DEFAULT_BOARD;
  const hasDefaultAxes = digestOf(board.axes) === digestOf(DEFAULT_BOARD.axes);
  return format === 1 && hasDefaultAxes ? { ...board, axes: BUSINESS_AXES } : board;
}

export function openCouncilSession(
  decision: Decision,
  summons: Omit<CouncilRequest, 'board' | 'rev'> & { board?: Board },
): void {
  const { state } = decision;
  decision.emit('council.convened', { ...summons, board: boardFor(state, summons.board), rev: state.head });
  askPhase(decision, councilSessionNamed(decision.state, summons.sitting));
}

/** The earliest phase that has a member who has yet to vote. */
function phaseOf({ board, votes }: CouncilSession): number | undefined {
  const waiting = board.members.filter(({ id }) => !votes.some(({ member }) => member === id));
  return waiting.length > 0 ? Math.min(...waiting.map(({ phase }) => phase)) : undefined;
}

function askPhase(decision: Decision, sitting: CouncilSession): void {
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

/** Returns the session, if this was its last vote. */
export function onMemberAnswered(
  decision: Decision,
  request: AgentRequestOf<'council'>,
  outcome: AgentOutcome,
): CouncilSession | undefined {
  const { subject: name, seat } = seatOf(request);
  const before = councilSessionNamed(decision.state, name);
  decision.emit('council.voted', { sitting: name, vote: voteOf(before.board, seat, outcome) });

  const sitting = councilSessionNamed(decision.state, name);
  const phase = phaseOf(sitting);
  if (phase !== undefined) {
    if (phase !== phaseOf(before)) askPhase(decision, sitting);
    return undefined;
  }
  decision.emit('council.decided', { sitting: name, tally: tally(sitting.board, sitting.votes) });
  return councilSessionNamed(decision.state, name);
}
