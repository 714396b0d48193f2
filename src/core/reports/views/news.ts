import { questionsOf } from '../../lifecycle/approvals/decide.js';
import { routeOf } from '../../schema/values/route.js';
import type { State } from '../../state/model/state.js';
import { runStatus } from '../../state/selectors/run-status.js';
/**
 * What a person should be told of, each under a key that stays the same for as long as it lasts: that the run has
 * stopped, and each question for them.
 */
export function newsOf(state: State): string[] {
  const status = runStatus(state);
  const isCallers = routeOf(state).drivenBy === 'caller';
  // In an editor, a run is FAILED or WAITING only until the agent's next command.
  const hasStopped = isCallers ? ['DONE', 'HALTED'].includes(status) : status !== 'RUNNING';
  // The council may yet answer its own questions.
  const questions = questionsOf(state).filter(
    ({ approval, rejected }) => !rejected && (isCallers || approval.kind !== 'council'),
  );
  return [...(hasStopped ? [status] : []), ...questions.map(({ approval }) => approval.digest)];
}
