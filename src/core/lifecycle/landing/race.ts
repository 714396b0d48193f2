import { isGate } from '../../analysis/check-runs.js';
import { listSome } from '../../base/text.js';
import type { Carry } from '../../schema/events/attempts.js';
import type { CheckDefinition } from '../../schema/values/check-definition.js';
import { chosen, phaseOf, workOf } from '../../state/model/attempt.js';
import type { Task } from '../../state/model/task.js';
import type { Trial } from '../../state/model/trial.js';
import { baseTrial } from '../../state/selectors/base-check.js';
import { isSameCheck } from '../../state/selectors/clean-check.js';
import { allTasks, attemptOf } from '../../state/selectors/tasks.js';
import { currentTrial, judgeTrial } from '../../state/selectors/trials.js';
import { checkSlots } from '../../state/selectors/turns.js';
import { failure } from '../attempts/failure.js';
import { failAttempt } from '../attempts/verdict.js';
import type { Decision } from '../decision.js';
import { withdraw } from '../pending/withdraw.js';
import { checksFor } from '../trials/select.js';
import { openTrial } from '../trials/trials.js';
/** Sends work back with the merge already made, and only its conflicts left to resolve. */
export function returnConflicts(decision: Decision, task: Task): void {
  const attempt = attemptOf(task);
  const { onto, conflicts, marked } = phaseOf(attempt, 'conflicted');
  const why = failure('conflict', `it conflicts with work that landed meanwhile, in ${listSome(conflicts)}`);
  const { work, session } = chosen(attempt) ?? {};
  const carry: Carry = marked
    ? { work: { base: onto, rev: marked }, conflicts, lostRace: true, session }
    : { patch: work?.patch };
  failAttempt(decision, task, { failure: why, carry });
}

/**
 * Whether a check fails only because of the merge, as when two tasks take one migration number. The work is checked
 * as it was handed in, and the answer is `undefined` until then.
 */
export function failsOnlyMerged(
  decision: Decision,
  task: Task,
  trial: Trial,
  check: CheckDefinition,
): boolean | undefined {
  const { state } = decision;
  const attempt = attemptOf(task);
  const [base, subject] = [attempt.base.tree, workOf(attempt)];
  const runsCode = isGate(check.kind) || check.kind === 'proof';
  if (state.format === 1 || !runsCode || subject.tree === trial.subject.tree || subject.tree === base) return false;

  const unmerged = currentTrial(state, attempt.unmergedTrial);
  if (unmerged) {
    const { is } = judgeTrial(unmerged);
    return is === 'pending' ? undefined : is === 'passed' || is === 'suspect';
  }
  withdraw(decision, attempt.unmergedTrial);
  if (checkSlots(decision.state) === 0) return undefined;
  // On the older tree, the tests of tasks that have landed since are still red.
  const namesTests = allTasks(state).some(({ definition }) => definition.tests?.length);
  const mayBeRed = namesTests || !passesTests(baseTrial(state));
  const checks = checksFor(state, task, attempt, base, []).map((other) =>
    other.kind === 'test' && mayBeRed ? { ...other, onBase: base } : other,
  );
  const about = { purpose: 'unmerged', task: task.definition.id, attempt: attempt.number, base, subject } as const;
  openTrial(decision, about, checks.slice(0, checks.findIndex((other) => isSameCheck(other, check)) + 1));
  return undefined;
}

function passesTests(trial: Trial | undefined): boolean {
  return (
    trial?.checks.some(
      ({ definition }, place) => definition.kind === 'test' && trial.evidence[place]?.result.status === 'passed',
    ) ?? false
  );
}
