import { oneLine } from '../../base/text.js';
import type { Decision } from '../../lifecycle/decision.js';
import type { CouncilSession } from '../../state/model/council.js';
import { findTask } from '../../state/selectors/tasks.js';
import { GO_SCORE } from './tally.js';
/** The reasons of the members who scored below GO, and of the contrarian, whose job is to object, go to the builders. */
export function passOnObjections(decision: Decision, { sitting, referral, board, votes }: CouncilSession): void {
  const objections = board.members.flatMap(({ id, role }) => {
    const vote = votes.find(({ member }) => member === id);
    if (!vote || !('score' in vote) || !vote.rationale) return [];
    const objects = vote.score < GO_SCORE || role.toLowerCase() === 'contrarian';
    return objects ? [`- ${id}: ${oneLine(vote.rationale, vote.rationale.length)}`] : [];
  });
  const isGone = referral !== undefined && !findTask(decision.state, referral.task);
  if (objections.length === 0 || isGone) return;
  decision.emit('note.added', { task: referral?.task, text: objections.join('\n'), sitting });
}
