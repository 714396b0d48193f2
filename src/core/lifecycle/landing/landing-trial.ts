import type { CheckDefinition } from '../../schema/values/check-definition.js';
import type { Attempt } from '../../state/model/attempt.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { isSameCheck, proofsOf } from '../../state/selectors/clean-check.js';
import { allTasks, taskCount } from '../../state/selectors/tasks.js';
import { checksFor } from '../trials/select.js';

/** The checks of what a task would land, and whether they run clean. */
export function landingTrial(
  state: State,
  task: Task,
  attempt: Attempt,
  base: string,
  ahead: readonly number[],
): { checks: CheckDefinition[]; clean?: true } {
  const checks = checksFor(state, task, attempt, base, ahead);
  const broken = task.reopened?.check;
  if (!broken) {
    // With no other landing to blame, this trial can be the run's clean check. A plan may yet add tasks, and an
    // agent in an editor would wait for a new set-up each time that it hands work in.
    const isOnlyTask = (state.kind === 'dag' || state.kind === 'check') && taskCount(state) === 1;
    return isOnlyTask ? { checks, clean: true } : { checks };
  }
  const isBroken = (check: CheckDefinition): boolean => isSameCheck(check, broken);
  // An amendment may have taken the proof away since.
  const theirs = checks.some(isBroken) ? [] : proofsOf(allTasks(state)).filter(isBroken);
  const end = checks.findLastIndex(({ kind }) => kind === 'lint' || kind === 'proof') + 1;
  return { checks: checks.toSpliced(end, 0, ...theirs), clean: true };
}
